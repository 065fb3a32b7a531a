package world;

/** Takes the place of java.util.SplittableRandom, which cannot be extended. */
public final class SplittableRandom extends Random {
    private static final long serialVersionUID = 1;

    public SplittableRandom() {}

    public SplittableRandom(long seed) {
        super(seed);
    }

    public SplittableRandom split() {
        return new SplittableRandom();
    }
}
