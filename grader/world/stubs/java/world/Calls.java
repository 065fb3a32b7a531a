package world;

import java.io.IOException;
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
            List.of("clear", "/usr/bin/clear", "/bin/clear", "tput clear", "reset", "cls");
    private static Random shared;

    private Calls() {}

    public static double random() {
        return shared().nextDouble();
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, shared());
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
    }

    public static void sleep(TimeUnit unit, long length) {
        if (length > 0) World.sleep(unit.toNanos(length));
    }

    /** Clearing, in the manner of Unix or of Windows, starts no process. */
    public static Process start(ProcessBuilder builder) throws IOException {
        String command = String.join(" ", builder.command());
        command = command.replaceFirst("^(?:cmd(?:\\.exe)? /[cC]|(?:/bin/)?(?:ba)?sh -c) ", "");
        if (!CLEARS.contains(command)) return builder.start();
        if (builder.redirectOutput() == ProcessBuilder.Redirect.INHERIT) {
            World.toTerminal("\033[H\033[2J\033[3J");
        }
        return new Finished();
    }

    private static synchronized Random shared() {
        if (shared == null) shared = new Random();
        return shared;
    }
}
