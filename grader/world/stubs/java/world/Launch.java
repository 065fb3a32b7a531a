package world;

import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Starts a `main` in any of the forms that Java 21 allows, whatever Java this is. For a driver it
 * also leaves the note that grader/build/drivers.py describes.
 */
public final class Launch {
    private static final String TOKEN = System.clearProperty("grader.token");
    private static final PrintStream OUT = System.out;

    private Launch() {}

    public static void main(String[] arguments) throws Throwable {
        Class<?> start = Class.forName(arguments[0], false, Launch.class.getClassLoader());
        Method main;
        Object[] given = {Arrays.copyOfRange(arguments, 1, arguments.length)};
        try {
            main = start.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException error) {
            main = start.getDeclaredMethod("main");
            given = new Object[0];
        }
        main.setAccessible(true);
        try {
            main.invoke(Modifier.isStatic(main.getModifiers()) ? null : instance(start), given);
        } catch (InvocationTargetException error) {
            throw error.getCause();
        }
        if (TOKEN != null) exit(0);
    }

    /** Stands for `System.exit` in the driver's own classes. */
    public static void exit(int status) {
        note(System.out == OUT && !OUT.checkError() ? TOKEN + " " + (status & 255) : "silenced");
        System.err.flush();
        Runtime.getRuntime().halt(status); // what a shutdown hook prints is none of the driver's
    }

    /** Stands for something that the driver needs, and the student's code lacks. */
    public static Error gap(int number) {
        OUT.flush();
        note("gap " + number);
        Runtime.getRuntime().halt(1);
        return new Error();
    }

    private static Object instance(Class<?> start) throws ReflectiveOperationException {
        Constructor<?> constructor = start.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    private static void note(String text) {
        try {
            Files.writeString(Path.of(".driver-note"), text);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
