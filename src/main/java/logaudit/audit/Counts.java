package logaudit.audit;

import logaudit.base.Mergeable;
import logaudit.dedup.Request;

/** The sum from lines to requests. */
final class Counts implements Mergeable<Counts> {
  private static final long serialVersionUID = 1;

  long requests;
  long copies;
  long failedAttempts;
  private long mayBeCopies;
  private long doubtfulMerges;

  void add(Request request) {
    requests++;
    copies += request.copies;
    failedAttempts += request.failedAttempts;
    mayBeCopies += request.mayBeCopy ? 1 : 0;
    doubtfulMerges += request.doubtfulMerges;
  }

  @Override
  public void merge(Counts other) {
    requests += other.requests;
    copies += other.copies;
    failedAttempts += other.failedAttempts;
    mayBeCopies += other.mayBeCopies;
    doubtfulMerges += other.doubtfulMerges;
  }

  long lines() {
    return requests + copies + failedAttempts;
  }

  long min() {
    return requests - mayBeCopies;
  }

  long max() {
    return requests + doubtfulMerges;
  }
}
