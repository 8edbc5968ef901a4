package logaudit.base.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import logaudit.base.Address;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class AddressRangesTest {
  @Provide
  Arbitrary<AddressBlock> block() {
    Arbitrary<Long> half = Arbitraries.of(0L, 1L, 6L, 255L, Address.IPV4 | 9, Long.MIN_VALUE, -1L);
    return Combinators.combine(half, half, Arbitraries.of(0, 1, 3, 8, 32, 63, 64, 65, 67, 127, 128))
        .as((high, low, freeBits) -> AddressBlock.spanning(new Address(high, low), freeBits));
  }

  @Provide
  Arbitrary<List<AddressBlock>> blocks() {
    return block().list().ofMaxSize(6);
  }

  @Property(seed = "1", tries = 1000)
  void agreesWithAScanOfItsBlocks(
      @ForAll("blocks") List<AddressBlock> blocks, @ForAll("block") AddressBlock asked) {
    AddressRanges ranges = new AddressRanges(blocks);
    assertThat(ranges.contains(asked.last()))
        .isEqualTo(blocks.stream().anyMatch(block -> holds(block, asked.last())));
    assertThat(ranges.covers(asked))
        .isEqualTo(
            blocks.stream()
                .anyMatch(block -> holds(block, asked.first()) && holds(block, asked.last())));
  }

  private static boolean holds(AddressBlock block, Address address) {
    return block.first().compareTo(address) <= 0 && address.compareTo(block.last()) <= 0;
  }
}
