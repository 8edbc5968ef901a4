package logaudit.engine;

/** Whole records, in memory or in a spill file. */
public interface Block {
  int length();

  void copyTo(byte[] target, int at);

  static Block of(byte[] bytes) {
    return new Block() {
      @Override
      public int length() {
        return bytes.length;
      }

      @Override
      public void copyTo(byte[] target, int at) {
        System.arraycopy(bytes, 0, target, at, bytes.length);
      }
    };
  }
}
