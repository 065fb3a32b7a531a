import java.io.*;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.*;
import java.util.stream.*;

/** Compiles itself and does what console programs do, to show which classes are worth archiving. */
public class Rehearsal {
    enum Suit { CLUBS, HEARTS }

    public static void main(String[] arguments) throws Exception {
        com.sun.tools.javac.Main.compile(arguments);
        Scanner scanner = new Scanner(new ByteArrayInputStream("a b\n1 2.5 c\n".getBytes()));
        List<String> words = new ArrayList<>(Arrays.asList(scanner.nextLine().split("\\s+")));
        System.out.printf("%-3d %5.2f %s%n", scanner.nextInt(), scanner.nextDouble(), scanner.next());
        Collections.shuffle(words, new Random());
        words.sort(Comparator.comparing(String::length));
        int[] dice = new Random().ints(3, 1, 7).sorted().toArray();
        Arrays.sort(dice);
        switch (Suit.values()[dice[0] % 2]) {
            case CLUBS:
                System.out.println(Arrays.toString(dice) + Arrays.stream(dice).sum());
                break;
            default:
                System.out.println(IntStream.of(dice).sum());
        }
        System.out.println(words.stream().map(word -> word.toUpperCase()).collect(Collectors.joining()));
        new BufferedReader(new InputStreamReader(System.in)).readLine();
        try (RandomAccessFile file = new RandomAccessFile("mapped", "rw")) {
            file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, 8)
                    .order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(0);
        }
    }
}
