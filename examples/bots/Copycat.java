/** Plays on top of the last disc, or else in the first open column. */
public class Copycat {
    public static void main(String[] arguments) {
        int rows = Integer.parseInt(System.getenv("CONNECT4_ROWS"));
        for (var in = new java.util.Scanner(System.in); in.hasNextLine();) {
            String moves = in.nextLine().replace("start", "");
            String wishes = (moves.isEmpty() ? "4" : moves.substring(moves.length() - 1)) + "123456789";
            int column = wishes.chars().filter(c -> moves.chars().filter(m -> m == c).count() < rows)
                             .findFirst().getAsInt();
            System.out.println((char) column);
        }
    }
}
