package world;

import java.util.stream.IntStream;

/**
 * What `new java.util.Random` makes. It still runs from the seed that the program gave it, so a
 * fixed seed shows; each draw is counted, and replaced while chosen values remain.
 */
public class Random extends java.util.Random {
    private static final long serialVersionUID = 1;

    public Random() {
        super(World.entropy());
    }

    public Random(long seed) {
        super(seed);
        World.countReseed();
    }

    @Override
    public int nextInt() {
        return (int) chosenOr(super.nextInt(), 1L << 31);
    }

    @Override
    public int nextInt(int bound) {
        return (int) World.drawBelow(super.nextInt(bound), bound);
    }

    /** Java 17's method and its sequence. Before 17, only ThreadLocalRandom has it. */
    public int nextInt(int origin, int bound) {
        if (origin >= bound) throw new IllegalArgumentException("bound must be greater than origin");
        int size = bound - origin, value = super.nextInt();
        if ((size & size - 1) == 0) {
            value &= size - 1;
        } else if (size > 0) {
            int bits = value >>> 1;
            while (bits + size - 1 - (value = bits % size) < 0) bits = super.nextInt() >>> 1;
        } else {
            while (value < origin || value >= bound) value = super.nextInt();
            value -= origin;
        }
        return origin + (int) World.drawBelow(value & 0xFFFFFFFFL, (long) bound - origin);
    }

    @Override
    public IntStream ints(int origin, int bound) {
        return IntStream.generate(() -> nextInt(origin, bound));
    }

    @Override
    public IntStream ints(long count, int origin, int bound) {
        return ints(origin, bound).limit(count);
    }

    @Override
    public long nextLong() {
        return chosenOr(super.nextLong(), 1L << 62);
    }

    @Override
    public boolean nextBoolean() {
        return World.drawBelow(super.nextBoolean() ? 1 : 0, 2) == 1;
    }

    @Override
    public double nextDouble() {
        return chosenOr(super.nextDouble());
    }

    @Override
    public float nextFloat() {
        return (float) chosenOr(super.nextFloat());
    }

    private static long chosenOr(long natural, long bound) {
        World.Draw draw = World.draw();
        return draw == null ? natural : draw.below(bound);
    }

    private static double chosenOr(double natural) {
        World.Draw draw = World.draw();
        return draw == null ? natural : draw.fraction();
    }
}
