package world;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.locks.LockSupport;

/** The shared file that grader/world/world.py describes, as the other stubs use it. */
final class World {
    private static final int WORLD_FD = 198, TERMINAL_FD = 199;
    static final int CLOCK = 1, THREADED = 11, SLEEPERS = 12, DUE = 13;
    private static final int ENTROPY = 0, TOKEN = 2, DRAWS = 3, RESEEDS = 5, MARKED = 9;
    private static final int POLLS = 14, POLLING = 15;
    /** A program that has looked for a key so often is waiting for one. */
    private static final int MOST_POLLS = 256;
    private static final int SCRIPT_START = 6, SCRIPT_LENGTH = 7, SCRIPT = 48;
    private static final int MOST_DRAWS = 16_384, LOG = SCRIPT + MOST_DRAWS;
    /** This many readings in a row are a pause made by watching the clock. */
    private static final int SPINNING = 20_000;

    // Both streams are kept, since collecting one would close its descriptor.
    private static final RandomAccessFile FILE;
    private static final FileOutputStream TERMINAL;
    private static final LongBuffer WORDS;
    private static long readings;

    static {
        try {
            FILE = new RandomAccessFile("/dev/null", "rw");
            numbered(FILE.getFD(), WORLD_FD);
            WORDS = FILE.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, FILE.length())
                    .order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
            TERMINAL = new FileOutputStream(descriptor(TERMINAL_FD));
        } catch (IOException error) {
            throw new IllegalStateException(error);
        }
    }

    private World() {}

    static FileDescriptor descriptor(int number) {
        return numbered(new FileDescriptor(), number);
    }

    /** Java has no public way to use an inherited descriptor. */
    private static FileDescriptor numbered(FileDescriptor descriptor, int number) {
        try {
            Field field = FileDescriptor.class.getDeclaredField("fd");
            field.setAccessible(true);
            field.setInt(descriptor, number);
            return descriptor;
        } catch (ReflectiveOperationException error) {
            throw new IllegalStateException(error);
        }
    }

    /** The k-th of n equally likely outcomes. */
    static final class Draw {
        private final long k, n;

        private Draw(long word) {
            k = word & 0xFFFFFFFFL;
            n = word >>> 32;
        }

        double fraction() {
            return (k + 0.5) / n;
        }

        /** Means k whether the program scales it or takes a remainder. */
        long below(long bound) {
            long middle = (long) (bound * fraction());
            return bound / n >= 2 * n ? middle - middle % n + k : k % bound;
        }
    }

    /** Counts one draw, and returns the value that was chosen for it, or null. */
    static synchronized Draw draw() {
        readings = 0;
        if (WORDS.get(MARKED) != 0) showPause(0);
        long index = add(DRAWS, 1) - 1 - WORDS.get(SCRIPT_START);
        return index < WORDS.get(SCRIPT_LENGTH) ? new Draw(WORDS.get(SCRIPT + (int) index)) : null;
    }

    /** A draw whose range the program has named. A choice among one outcome is no draw. */
    static synchronized long drawBelow(long natural, long bound) {
        long number = WORDS.get(DRAWS), index = number - WORDS.get(SCRIPT_START);
        boolean oneIsChosen = index < WORDS.get(SCRIPT_LENGTH) && WORDS.get(SCRIPT + (int) index) >>> 32 == 1;
        if (bound == 1 && !oneIsChosen) return 0;
        Draw draw = draw();
        long value = draw == null ? natural : draw.below(bound);
        if (number < MOST_DRAWS && bound < 1L << 32) WORDS.put(LOG + (int) number, bound << 32 | value);
        return value;
    }

    static synchronized void countReseed() {
        add(RESEEDS, 1);
    }

    /** SplitMix64. */
    static synchronized long entropy() {
        long z = add(ENTROPY, 0x9E3779B97F4A7C15L);
        z = (z ^ z >>> 30) * 0xBF58476D1CE4E5B9L;
        z = (z ^ z >>> 27) * 0x94D049BB133111EBL;
        return z ^ z >>> 31;
    }

    /** Nanoseconds since 1970. */
    static long now() {
        if (++readings > SPINNING && readings % 100 == 0) Turns.passTime(10_000_000);
        return add(CLOCK, 1000 + (entropy() >>> 1) % 1000);
    }

    static void sleep(long nanoseconds) {
        readings = 0;
        Turns.passTime(nanoseconds);
    }

    /** Call when a look for a key has found none. In the end it holds the program until one comes. */
    static void polled() throws IOException {
        if (add(POLLS, 1) < MOST_POLLS) return;
        set(POLLING, 1);
        while (System.in.available() == 0) LockSupport.parkNanos(10_000_000);
        set(POLLING, 0);
    }

    static void toTerminal(String codes) {
        try {
            TERMINAL.write(codes.getBytes(StandardCharsets.US_ASCII));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    static void showPause(long nanoseconds) {
        toTerminal("\033_" + WORDS.get(TOKEN) + ":" + nanoseconds / 1000 + ":" + WORDS.get(DRAWS) + "\033\\");
    }

    static synchronized void set(int word, long value) {
        WORDS.put(word, value);
    }

    static synchronized long add(int word, long amount) {
        long value = WORDS.get(word) + amount;
        WORDS.put(word, value);
        return value;
    }
}
