import java.util.Scanner;

public class Average {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        double sum = 0;
        int count = 0;
        for (; in.hasNextDouble(); count++) sum += in.nextDouble();
        if (count == 0) throw new IllegalStateException("no numbers");
        System.out.printf("Average: %,.2f%n", sum / count);
    }
}
