package world;

/** What `new java.util.Date` makes: with no argument, it is the world's present. */
@SuppressWarnings("deprecation")
public class Date extends java.util.Date {
    private static final long serialVersionUID = 1;

    public Date() {
        super(Calls.currentTimeMillis());
    }

    public Date(long milliseconds) {
        super(milliseconds);
    }

    public Date(String text) {
        super(text);
    }

    public Date(int year, int month, int day) {
        super(year, month, day);
    }

    public Date(int year, int month, int day, int hour, int minute) {
        super(year, month, day, hour, minute);
    }

    public Date(int year, int month, int day, int hour, int minute, int second) {
        super(year, month, day, hour, minute, second);
    }
}
