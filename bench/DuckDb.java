import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;

/** Runs a file of SQL in DuckDB and prints the rows. */
final class DuckDb {
  public static void main(String[] args) throws Exception {
    try (Statement sql = DriverManager.getConnection("jdbc:duckdb:").createStatement()) {
      ResultSet rows = sql.executeQuery(Files.readString(Path.of(args[0])));
      while (rows.next()) {
        System.out.println(rows.getString(1) + "\t" + rows.getString(2));
      }
    }
  }
}
