package logaudit.shuffle;

/** Whole records, in memory or in a spill file. */
public interface RecordBlock {
  int length();

  void copyTo(byte[] target, int at);

  static RecordBlock of(byte[] bytes) {
    return new RecordBlock() {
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
