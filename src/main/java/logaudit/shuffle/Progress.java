package logaudit.shuffle;

/** Is told how a run is going. Any thread may call it. */
public interface Progress {
  Progress SILENT =
      new Progress() {
        @Override
        public void begin(String step, long bytes) {}

        @Override
        public void advance(long bytes) {}
      };

  /** {@code bytes} is -1 when the size is unknown. */
  void begin(String step, long bytes);

  void advance(long bytes);
}
