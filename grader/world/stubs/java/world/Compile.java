package world;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** javac, with a driver on standard input beside the named files. It quotes no source. */
public final class Compile {
    private Compile() {}

    public static void main(String[] arguments) throws IOException {
        String text = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
        JavaFileObject driver = new SimpleJavaFileObject(URI.create("driver:/(driver)"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean lenient) {
                return text;
            }

            @Override
            public boolean isNameCompatible(String name, Kind kind) {
                return !name.endsWith("-info");
            }
        };
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager manager = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        List<JavaFileObject> files = new ArrayList<>();
        List<String> options = new ArrayList<>();
        for (String word : arguments) {
            if (word.endsWith(".java")) manager.getJavaFileObjects(word).forEach(files::add);
            else options.add(word);
        }
        files.add(driver);
        Files.createDirectories(Path.of("classes"));
        boolean worked = javac.getTask(null, manager, said -> {
            if (said.getKind() == Diagnostic.Kind.NOTE) return;
            String kind = said.getKind() == Diagnostic.Kind.ERROR ? "error" : "warning";
            String place = "";
            if (said.getSource() == driver) {
                int at = (int) said.getPosition();
                String before = text.substring(text.lastIndexOf('\n', at - 1) + 1, Math.max(at, 0));
                int column = before.getBytes(StandardCharsets.UTF_8).length + 1;
                place = "(driver):" + said.getLineNumber() + ":" + column + ": ";
            } else if (said.getSource() != null) {
                place = said.getSource().getName() + ":" + said.getLineNumber() + ": ";
            }
            System.out.println(place + kind + ": " + said.getMessage(Locale.ROOT).replaceAll("\\s*\n\\s*", "; "));
        }, options, null, files).call();
        System.exit(worked ? 0 : 1);
    }
}
