package world;

/** Takes the place of java.security.SecureRandom. As there, a seed does not fix the sequence. */
public class SecureRandom extends Random {
    private static final long serialVersionUID = 1;

    public SecureRandom() {}

    public SecureRandom(byte[] seed) {}

    public static SecureRandom getInstanceStrong() {
        return new SecureRandom();
    }

    public static SecureRandom getInstance(String algorithm) {
        return new SecureRandom();
    }

    public static SecureRandom getInstance(String algorithm, String provider) {
        return new SecureRandom();
    }

    public static byte[] getSeed(int length) {
        return new SecureRandom().generateSeed(length);
    }

    public byte[] generateSeed(int length) {
        byte[] seed = new byte[length];
        nextBytes(seed);
        return seed;
    }

    public String getAlgorithm() {
        return "NativePRNG";
    }

    public void setSeed(byte[] seed) {}

    @Override
    public void setSeed(long seed) {
        super.setSeed(World.entropy());
    }
}
