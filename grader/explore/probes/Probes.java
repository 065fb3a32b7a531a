
/** Put after a Java reference's main file. instrument.py describes the log and the mutants. */
final class GraderProbes {
    private static final double[] SIDES = new double[2048];
    private static final boolean[] NUMERIC = new boolean[1024];
    private static final java.util.BitSet SEEN = new java.util.BitSet();
    private static final java.io.OutputStream LOG;
    private static final int MUTANT, MODE;
    private static int before;
    private static long tests;

    static {
        try (java.io.InputStream mutant = new java.io.FileInputStream("grader-mutant")) {
            java.nio.ByteBuffer words = bytes(8).put(mutant.readAllBytes());
            MUTANT = words.getInt(0);
            MODE = words.getInt(4);
            LOG = new java.io.FileOutputStream("grader-probes");
        } catch (java.io.IOException error) {
            throw new IllegalStateException(error);
        }
    }

    private static java.nio.ByteBuffer bytes(int size) {
        return java.nio.ByteBuffer.allocate(size).order(java.nio.ByteOrder.nativeOrder());
    }

    static void note(int site, int outcome, int tag) {
        int code = (site * 2 + outcome) * 2048 + tag;
        if (SEEN.get(code)) return;
        SEEN.set(code);
        try {
            LOG.write(bytes(4).putInt(code).array());
        } catch (java.io.IOException error) {
            throw new IllegalStateException(error);
        }
    }

    static boolean t(int site, boolean holds) {
        double gap = SIDES[2 * site] - SIDES[2 * site + 1];
        int far = 0, outcome = holds ? 1 : 0;
        while (far < 30 && Math.abs(gap) > (far < 8 ? far : 8L << (far - 8))) far++;
        if (gap < 0) far = -far;
        note(site, outcome, NUMERIC[site] ? 32 + far : 0);
        note(site, outcome, 64 + before);
        before = site * 2 + outcome;
        if (MUTANT >= 0 && ++tests > 200000) Runtime.getRuntime().halt(0);
        if (site != MUTANT) return holds;
        return MODE < 2 ? MODE == 1 : holds != (far == MODE - 3);
    }

    static double v(int slot, double value) {
        if (slot >= 0) {
            SIDES[slot] = value;
            NUMERIC[slot / 2] = true;
        } else {
            double a = SIDES[2 * ~slot], b = SIDES[2 * ~slot + 1], rest = a % b;
            int tag = rest == 0 ? 1 : rest * 2 == b ? 2 : rest * 2 > b ? 4 : 3;
            if (b >= 1 && a >= 0 && a < 1e15) note(~slot, (int) ((long) (a / b) % 2), tag);
        }
        return value;
    }

    static char v(int slot, char value) { v(slot, (double) value); return value; }
    static int v(int slot, int value) { v(slot, (double) value); return value; }
    static long v(int slot, long value) { v(slot, (double) value); return value; }
    static float v(int slot, float value) { v(slot, (double) value); return value; }
    static boolean v(int slot, boolean value) { return value; }
    static <T> T v(int slot, T value) { return value; }
}
