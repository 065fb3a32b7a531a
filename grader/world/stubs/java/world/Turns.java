package world;

import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Threads take turns, as grader/run/turns.py describes. */
final class Turns implements Runnable {
    private static final int BELL_FD = 195;
    private static final List<Sleeper> SLEEPERS = new ArrayList<>(); // the first wakes first
    private static long slept;
    private static volatile Thread listener;

    private static final class Sleeper {
        final Thread thread = Thread.currentThread();
        long until;
        boolean shown, due; // its pause is already on the terminal; it waits for no time at all
        volatile boolean woken;
    }

    /** The new thread runs first. */
    static void start(Thread thread) {
        Sleeper me = enlist(0, false, true);
        try {
            thread.start();
        } finally {
            await(me);
        }
    }

    /** Ends early if the thread is interrupted, which it then still is. */
    static void passTime(long nanoseconds) {
        boolean main = Thread.currentThread().getName().equals("main");
        if (main) World.showPause(nanoseconds);
        if (main && listener == null && Thread.activeCount() == 1) World.add(World.CLOCK, nanoseconds);
        else await(enlist(nanoseconds, main, false));
    }

    /** Answers the bell, until it is interrupted. */
    @Override
    public void run() {
        try (FileChannel bell = new FileInputStream(World.descriptor(BELL_FD)).getChannel()) {
            while (bell.read(ByteBuffer.allocate(1)) > 0) wakeFirst();
        } catch (IOException ended) {
            return;
        }
    }

    private static void listen() {
        World.set(World.THREADED, 1);
        listener = new Thread(Thread.currentThread().getThreadGroup().getParent(), new Turns(), "turns");
        listener.setDaemon(true);
        listener.start();
        try { // the JVM's end would wait 300 ms for a thread that is left inside `read`
            Runtime.getRuntime().addShutdownHook(new Thread() {
                @Override
                public void run() {
                    listener.interrupt();
                }
            });
        } catch (IllegalStateException alreadyEnding) {
            return;
        }
    }

    private static synchronized Sleeper enlist(long nanoseconds, boolean shown, boolean due) {
        if (listener == null) listen();
        Sleeper me = new Sleeper();
        me.until = slept + Math.min(nanoseconds, Long.MAX_VALUE / 4);
        me.shown = shown;
        me.due = due;
        int place = 0;
        while (place < SLEEPERS.size() && SLEEPERS.get(place).until <= me.until) place++;
        SLEEPERS.add(place, me);
        count(me, 1);
        return me;
    }

    private static void await(Sleeper me) {
        while (!me.woken && !me.thread.isInterrupted()) LockSupport.park();
        leave(me);
    }

    private static synchronized void wakeFirst() {
        if (SLEEPERS.isEmpty()) return;
        Sleeper first = SLEEPERS.get(0);
        long passed = first.until - slept;
        boolean shown = false;
        for (Sleeper each : SLEEPERS) shown |= each.shown;
        slept += passed;
        World.add(World.CLOCK, passed);
        if (passed > 0 && !shown) World.showPause(passed);
        leave(first);
        first.woken = true;
        LockSupport.unpark(first.thread);
    }

    private static synchronized void leave(Sleeper sleeper) {
        if (SLEEPERS.remove(sleeper)) count(sleeper, -1);
    }

    private static void count(Sleeper sleeper, int change) {
        World.add(World.SLEEPERS, change);
        if (sleeper.due) World.add(World.DUE, change);
    }
}
