"""The same program in the same world gives the same game."""

import pytest

from grader.run import waiting
from grader.run.recording import End

# A clock that shows itself, beside a question, a pause, and a worker that is waited for.
CLOCKS = {
    "a.py": """
        import threading, time
        def tick():
            for second in range(10**9):
                print("tick", second)
                time.sleep(1)
        def work():
            time.sleep(1)
            print("worked")
        threading.Thread(target=tick, daemon=True).start()
        input("Ready? ")
        time.sleep(2.5)
        worker = threading.Thread(target=work)
        worker.start()
        worker.join()
        input("Done? ")
        """,
    "a.cpp": """
        #include <iostream>
        #include <thread>
        using namespace std;
        int main() {
            string line;
            thread([] {
                for (int second = 0;; second++) {
                    cout << "tick " << second << endl;
                    this_thread::sleep_for(1s);
                }
            }).detach();
            cout << "Ready? ";
            getline(cin, line);
            this_thread::sleep_for(2500ms);
            thread([] {
                this_thread::sleep_for(1s);
                cout << "worked" << endl;
            }).join();
            cout << "Done? ";
            getline(cin, line);
        }
        """,
    "A.java": """
        public class A extends Thread {
            public void run() {
                try {
                    for (int second = 0; ; second++) {
                        System.out.println("tick " + second);
                        sleep(1000);
                    }
                } catch (InterruptedException stop) {}
            }
            static void work() {
                try { Thread.sleep(1000); } catch (InterruptedException stop) {}
                System.out.println("worked");
            }
            public static void main(String[] words) throws Exception {
                java.util.Scanner keys = new java.util.Scanner(System.in);
                A clock = new A();
                clock.start();
                System.out.print("Ready? ");
                keys.nextLine();
                Thread.sleep(2500);
                Thread worker = new Thread(A::work);
                worker.start();
                worker.join();
                System.out.print("Done? ");
                while (System.in.available() == 0) {}
                keys.nextLine();
                clock.interrupt();
            }
        }
        """,
}
SEEN = ("tick 0", "Ready? y", "tick 1", "tick 2", "tick 3", "worked", "Done? y")


@pytest.mark.parametrize("name", CLOCKS)
def test_threads_take_turns_by_the_worlds_clock(program_of, name, monkeypatch):
    program = program_of(name, CLOCKS[name])
    games = [program.play(program.world(0), "yy") for _ in range(3)]
    monkeypatch.setattr(waiting, "_CALLS", None)  # in Docker its system calls cannot be seen
    games += [program.play(program.world(0), "yy") for _ in range(3)]
    (screen,) = games[0].screens
    assert screen.visible == SEEN
    assert sum(mark.seconds for mark in screen.marks) == 3.5
    assert {(game.screens, game.ending.how) for game in games} == {((screen,), End.EXITED)}


TIMERS = {
    "a.cpp": """
        #include <condition_variable>
        #include <iostream>
        #include <thread>
        using namespace std;
        int main() {
            mutex guard;
            condition_variable stop;
            bool done = false;
            thread clock([&] {
                unique_lock<mutex> held(guard);
                while (!stop.wait_for(held, 1s, [&] { return done; })) cout << "tick" << endl;
            });
            cin.get();
            this_thread::sleep_for(2500ms);
            { lock_guard<mutex> held(guard); done = true; }
            stop.notify_all();
            clock.join();
        }
        """,
    "A.java": """
        import java.util.*;
        public class A {
            public static void main(String[] words) throws Exception {
                Timer timer = new Timer();
                TimerTask tick = new TimerTask() {
                    public void run() { System.out.println("tick"); }
                };
                timer.scheduleAtFixedRate(tick, 1000, 1000);
                System.in.read();
                Thread.sleep(2500);
                tick.cancel();
                Thread.sleep(5000);
                timer.cancel();
            }
        }
        """,
}


@pytest.mark.parametrize("name", TIMERS)
def test_so_do_timers(program_of, name):
    program = program_of(name, TIMERS[name])
    game = program.play(program.world(0), "y")
    assert (game.screens[0].visible, game.ending.how) == (("y", "tick", "tick"), End.EXITED)


def test_a_thread_that_never_rests_holds_nobody_up(program_of):
    source = """
        import threading, time
        done = []
        threading.Thread(target=lambda: (time.sleep(5), done.append(input("Go? ")))).start()
        while not done: pass
        print(done)
        """
    program = program_of("a.py", source)
    assert program.play(program.world(0), "y").screens[0].visible == ("Go? y", "['y']")


def test_waiting_for_a_clock_that_never_stops_is_a_hang(program_of):
    source = """
        #include <pthread.h>
        #include <unistd.h>
        void *tick(void *unused) { for (;;) sleep(1); }
        int main(void) { pthread_t it; pthread_create(&it, 0, tick, 0); pthread_join(it, 0); }
        """
    program = program_of("a.c", source)
    assert program.play(program.world(0)).ending.how is End.OUTPUT


@pytest.mark.parametrize(
    ("name", "source", "seen"),
    [
        (
            "a.c",
            """#include <stdio.h>
            #include <unistd.h>
            int main(int count, char **words) { printf("%s %s", words[0], getcwd(NULL, 0)); }""",
            "./program /work",
        ),
        (
            "a.py",
            "import os, sys\nprint(sys.argv[0], __file__, os.getcwd())",
            "a.py /work/a.py /work",
        ),
    ],
)
def test_a_program_always_has_the_same_name_and_place(program_of, name, source, seen):
    program = program_of(name, source)
    assert program.play(program.world(0)).screens[0].visible == (seen,)
