package logaudit.nightly.store;

import org.jspecify.annotations.Nullable;

/**
 * A log that the state knows, and how far it was read.
 *
 * @param length bytes of its text, up to the end of the last whole line
 * @param ending the digest of the bytes just before {@code length}
 * @param lastTime that of the last readable whole line
 * @param reading the fingerprint of the options that it was read with
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record StoredFile(
    long id,
    String host,
    long length,
    byte[] ending,
    long lines,
    @Nullable Long lastTime,
    String reading) {

  public static StoredFile unread(long id, String host) {
    return new StoredFile(id, host, 0, new byte[0], 0, null, "");
  }
}
