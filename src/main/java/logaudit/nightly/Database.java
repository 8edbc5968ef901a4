package logaudit.nightly;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sqlite.NativeLibraryNotFoundException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** One SQLite file. Nothing is kept until {@link #commit}. Any thread may use it. */
final class Database implements AutoCloseable {
  /** Makes a value from the current row. */
  interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final Path file;
  private final Connection connection;

  Database(Path file) {
    this.file = file;
    SQLiteConfig config = new SQLiteConfig();
    config.enforceForeignKeys(true);
    config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
    try {
      connection = config.createConnection("jdbc:sqlite:" + file.toUri());
      connection.setAutoCommit(false);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Returns the number of rows that it changed. */
  synchronized int update(String sql, @Nullable Object... values) {
    try (PreparedStatement statement = prepare(sql, values)) {
      statement.execute();
      return statement.getUpdateCount();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  synchronized <T> List<T> list(String sql, Row<T> reader, @Nullable Object... values) {
    try (PreparedStatement statement = prepare(sql, values);
        ResultSet rows = statement.executeQuery()) {
      List<T> all = new ArrayList<>();
      while (rows.next()) {
        all.add(reader.read(rows));
      }
      return all;
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  List<String> texts(String sql, @Nullable Object... values) {
    return list(sql, row -> row.getString(1), values);
  }

  List<Long> numbers(String sql, @Nullable Object... values) {
    return list(sql, row -> row.getLong(1), values);
  }

  /** The first row's number; 0 for NULL or no row. */
  long number(String sql, @Nullable Object... values) {
    return numbers(sql, values).stream().findFirst().orElse(0L);
  }

  Optional<String> fact(String name) {
    return texts("SELECT value FROM facts WHERE name = ?", name).stream().findFirst();
  }

  void setFact(String name, Object value) {
    update("REPLACE INTO facts VALUES (?, ?)", name, value.toString());
  }

  static @Nullable Long numberOrNull(ResultSet row, String column) throws SQLException {
    return row.getObject(column) == null ? null : row.getLong(column);
  }

  synchronized void commit() {
    try {
      connection.commit();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  synchronized void rollback() {
    try {
      connection.rollback();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private PreparedStatement prepare(String sql, @Nullable Object[] values) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    for (int at = 0; at < values.length; at++) {
      statement.setObject(at + 1, values[at]);
    }
    return statement;
  }

  Failure damaged(String cause) {
    return Failure.damaged(file, cause);
  }

  private Failure failure(SQLException cause) {
    if (cause.getCause() instanceof NativeLibraryNotFoundException) {
      return new Failure(
          "cannot start SQLite, which unpacks itself into "
              + System.getProperty("java.io.tmpdir")
              + ". If that is full or noexec, set LOGAUDIT_JAVA_OPTS=-Djava.io.tmpdir=DIR.");
    }
    return switch (SQLiteErrorCode.getErrorCode(cause.getErrorCode() & 0xff)) {
      case SQLITE_CORRUPT, SQLITE_NOTADB -> damaged("SQLite cannot read it");
      case SQLITE_FULL, SQLITE_IOERR ->
          new Failure(
              "cannot write "
                  + file
                  + ": the disk is full or failing. Free some space and run again; nothing is lost.");
      default -> new Failure("cannot use " + file + ": " + cause.getMessage());
    };
  }

  @Override
  public synchronized void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** The state cannot be used, which ends the run. A log that cannot be read does not. */
  static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    Failure(String message) {
      super(message);
    }

    static Failure damaged(Path file, String cause) {
      return new Failure(
          "the state "
              + file
              + " is damaged: "
              + cause
              + ". It was left as it is. Restore it from a backup, or give --state a new folder.");
    }
  }
}
