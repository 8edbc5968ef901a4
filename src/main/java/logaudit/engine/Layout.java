package logaudit.engine;

import java.io.Serializable;
import logaudit.dedup.Lanes;
import logaudit.dedup.Overlaps;

/** How the files and server layers relate, as far as that has been learnt. */
record Layout(Sources sources, Lanes lanes, Overlaps overlaps) implements Serializable {
  LineRecord decoder() {
    return new LineRecord(sources, lanes);
  }
}
