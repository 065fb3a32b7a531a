package world;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Where grader/build/java_redirect.py sends a program's calls. A receiver comes first. */
public final class Calls {
    private static final List<String> CLEARS =
            List.of("clear", "/usr/bin/clear", "/bin/clear", "tput clear", "reset", "clear || cls");
    private static final List<String> WINDOWS =
        List.of("cls", "pause", "color", "title", "chcp", "mode");
    private static Random shared;

    private Calls() {}

    public static double random() {
        return shared().nextDouble();
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, shared());
    }

    public static Random generator() {
        return new Random();
    }

    public static Random generator(String algorithm) {
        return new Random();
    }

    public static Random generatorFrom(Object factory) {
        return new Random();
    }

    public static Random generatorFrom(Object factory, long seed) {
        return new Random(seed);
    }

    public static long currentTimeMillis() {
        return World.now() / 1_000_000;
    }

    public static long nanoTime() {
        return World.now();
    }

    public static Instant instant() {
        return Instant.ofEpochSecond(0, World.now());
    }

    public static ZonedDateTime zonedDateTime() {
        return instant().atZone(ZoneOffset.UTC);
    }

    public static LocalDateTime localDateTime() {
        return zonedDateTime().toLocalDateTime();
    }

    public static LocalDate localDate() {
        return zonedDateTime().toLocalDate();
    }

    public static LocalTime localTime() {
        return zonedDateTime().toLocalTime();
    }

    public static Calendar calendar() {
        Calendar calendar = Calendar.getInstance();
        calendar.setTimeInMillis(currentTimeMillis());
        return calendar;
    }

    public static void sleep(long milliseconds) throws InterruptedException {
        sleep(milliseconds, 0);
    }

    public static void sleep(long milliseconds, int nanoseconds) throws InterruptedException {
        if (milliseconds < 0) throw new IllegalArgumentException("timeout value is negative");
        if (Thread.interrupted()) throw new InterruptedException("sleep interrupted");
        World.sleep(TimeUnit.MILLISECONDS.toNanos(milliseconds) + nanoseconds);
        if (Thread.interrupted()) throw new InterruptedException("sleep interrupted");
    }

    public static void sleep(Duration length) throws InterruptedException {
        if (!length.isNegative()) sleep(length.toMillis(), length.getNano() % 1_000_000);
    }

    public static void sleep(TimeUnit unit, long length) throws InterruptedException {
        if (length > 0) sleep(unit.toMillis(length), (int) (unit.toNanos(length) % 1_000_000));
    }

    public static void start(Thread thread) {
        Turns.start(thread);
    }

    public static int available(InputStream stream) throws IOException {
        if (stream == System.in && stream.available() == 0) World.polled();
        return stream.available();
    }

    public static boolean ready(BufferedReader reader) throws IOException {
        if (!reader.ready()) World.polled();
        return reader.ready();
    }

    public static Process start(ProcessBuilder builder) throws IOException {
        boolean shown = builder.redirectOutput() == ProcessBuilder.Redirect.INHERIT;
        return pretend(String.join(" ", builder.command()), shown) ? new Finished() : builder.start();
    }

    @SuppressWarnings("deprecation")
    public static Process exec(Runtime runtime, String command) throws IOException {
        return pretend(command, false) ? new Finished() : runtime.exec(command);
    }

    public static Process exec(Runtime runtime, String[] command) throws IOException {
        return pretend(String.join(" ", command), false) ? new Finished() : runtime.exec(command);
    }

    /** Clearing, and the commands of the Windows console, start no process. */
    private static boolean pretend(String command, boolean shown) {
        command = command.trim().replaceFirst("^(?i:cmd(?:\\.exe)? /c|(?:/bin/)?(?:ba)?sh -c) ", "");
        String name = CLEARS.contains(command) ? "clear" : command.toLowerCase().split("[ >&]", 2)[0];
        if (!CLEARS.contains(command) && !WINDOWS.contains(name)) return false;
        boolean clears = name.equals("clear") || name.equals("cls");
        // Output that is not inherited never reaches the screen, on any system.
        if (shown || !clears) World.toTerminal("\033_" + name + "\033\\" + (clears ? "\033[H\033[2J\033[3J" : ""));
        return true;
    }

    private static synchronized Random shared() {
        if (shared == null) shared = new Random();
        return shared;
    }
}
