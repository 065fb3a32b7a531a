package world;

import java.util.TimerTask;

/** What `new java.util.Timer` makes. Its tasks run by the world's clock. */
public class Timer extends java.util.Timer {
    private volatile boolean cancelled;

    public Timer() {}

    public Timer(boolean daemon) {
        super(daemon);
    }

    public Timer(String name) {
        super(name);
    }

    public Timer(String name, boolean daemon) {
        super(name, daemon);
    }

    @Override
    public void schedule(TimerTask task, long delay) {
        schedule(task, delay, 0);
    }

    @Override
    public void scheduleAtFixedRate(TimerTask task, long delay, long period) {
        schedule(task, delay, period);
    }

    @Override
    public void schedule(TimerTask task, long delay, long period) {
        // Only a real timer can tell whether a task was cancelled: it then has one to purge.
        java.util.Timer witness = new java.util.Timer(true);
        witness.schedule(task, Integer.MAX_VALUE);
        Thread runner = new Thread(() -> {
            long wait = delay;
            do {
                if (wait > 0) World.sleep(wait * 1_000_000);
                if (cancelled || witness.purge() > 0) break;
                task.run();
            } while ((wait = period) > 0 && witness.purge() == 0);
            witness.cancel();
        });
        runner.setDaemon(true); // the real timer's own thread decides whether the program may end
        Turns.start(runner);
    }

    @Override
    public void cancel() {
        cancelled = true;
        super.cancel();
    }
}
