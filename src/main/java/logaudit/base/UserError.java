package logaudit.base;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** The job cannot be done. The message is one line that names the cause and the remedy. */
public final class UserError extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UserError(String message) {
    super(message);
  }

  public UserError(String message, Throwable cause) {
    super(message, cause);
  }

  /** For example {@code cannot("read", "access.log", e)}. */
  public static UserError cannot(String verb, Object file, IOException cause) {
    return new UserError("cannot " + verb + " " + file + ": " + reason(cause), cause);
  }

  private static String reason(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "no such file or folder. Check the path.";
    }
    if (cause instanceof AccessDeniedException) {
      return "permission denied. Run as a user who has access to it.";
    }
    String reason = cause instanceof FileSystemException e ? e.getReason() : cause.getMessage();
    return Objects.requireNonNullElse(reason, cause.getClass().getSimpleName()) + ".";
  }
}
