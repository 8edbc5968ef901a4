package logaudit.nightly.store;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

  /** Does something with the current row. */
  interface RowAction {
    void take(ResultSet row) throws SQLException;
  }

  private final Map<String, PreparedStatement> statements = new HashMap<>();
  private final Path file;
  private final Connection connection;

  Database(Path file) {
    this.file = file;
    SQLiteConfig config = new SQLiteConfig();
    config.enforceForeignKeys(true);
    config.setGetGeneratedKeys(false);
    config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
    try {
      connection = config.createConnection("jdbc:sqlite:" + file.toUri());
      connection.setAutoCommit(false);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Runs several statements, which take no values. */
  synchronized void script(String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate(sql);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Returns the number of rows that it changed. */
  synchronized int update(String sql, @Nullable Object... values) {
    try {
      return prepare(sql, values).executeUpdate();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** The action must not run the same query. */
  synchronized void each(String sql, RowAction action, @Nullable Object... values) {
    try (ResultSet rows = prepare(sql, values).executeQuery()) {
      while (rows.next()) {
        action.take(rows);
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  <T> List<T> list(String sql, Row<T> reader, @Nullable Object... values) {
    List<T> all = new ArrayList<>();
    each(sql, row -> all.add(reader.read(row)), values);
    return all;
  }

  List<LocalDate> dates(String sql, @Nullable Object... values) {
    return list(sql, row -> LocalDate.parse(row.getString(1)), values);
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

  private PreparedStatement prepare(String sql, @Nullable Object[] values) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    for (int at = 0; at < values.length; at++) {
      statement.setObject(at + 1, values[at]);
    }
    return statement;
  }

  StateFailure damaged(String cause) {
    return StateFailure.damaged(file, cause);
  }

  private StateFailure failure(SQLException cause) {
    if (cause.getCause() instanceof NativeLibraryNotFoundException) {
      return new StateFailure(
          "cannot start SQLite, which unpacks itself into "
              + System.getProperty("java.io.tmpdir")
              + ". If that is full or noexec, set LOGAUDIT_JAVA_OPTS=-Djava.io.tmpdir=DIR.");
    }
    return switch (SQLiteErrorCode.getErrorCode(cause.getErrorCode() & 0xff)) {
      case SQLITE_CORRUPT, SQLITE_NOTADB -> damaged("SQLite cannot read it");
      case SQLITE_FULL, SQLITE_IOERR ->
          new StateFailure(
              "cannot write "
                  + file
                  + ": the disk is full or failing. Free some space and run again; nothing is lost.");
      default -> new StateFailure("cannot use " + file + ": " + cause.getMessage());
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
}
