package logaudit.shuffle;

import java.util.Arrays;
import java.util.List;

/** Writes records into a list, for a test to sort and read back. */
public final class HeldBlocks {
  private HeldBlocks() {}

  public static RecordWriter writerInto(List<RecordBlock> blocks, int blockBytes) {
    return new RecordWriter(
        (partition, words, from, length) ->
            blocks.add(
                new RecordBlock.Held(Arrays.copyOfRange(words, from, from + length), 0, length)),
        blockBytes);
  }
}
