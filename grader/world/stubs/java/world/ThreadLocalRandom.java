package world;

/** Takes the place of java.util.concurrent.ThreadLocalRandom, which cannot be extended. */
public final class ThreadLocalRandom extends Random {
    private static final long serialVersionUID = 1;
    private static final ThreadLocalRandom CURRENT = new ThreadLocalRandom();

    private ThreadLocalRandom() {}

    public static ThreadLocalRandom current() {
        return CURRENT;
    }

    // Random itself has the methods below only from Java 17 on.

    public long nextLong(long bound) {
        return nextLong(0, bound);
    }

    public long nextLong(long origin, long bound) {
        if (origin >= bound) throw new IllegalArgumentException("bound must be greater than origin");
        return origin + Long.remainderUnsigned(nextLong(), bound - origin);
    }

    public double nextDouble(double bound) {
        return nextDouble(0, bound);
    }

    public double nextDouble(double origin, double bound) {
        if (origin >= bound) throw new IllegalArgumentException("bound must be greater than origin");
        return origin + nextDouble() * (bound - origin);
    }
}
