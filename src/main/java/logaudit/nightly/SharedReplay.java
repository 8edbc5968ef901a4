package logaudit.nightly;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import logaudit.judge.Replay;
import logaudit.judge.Site;
import logaudit.judge.Study;
import org.jspecify.annotations.Nullable;

/**
 * Answers a question about each of many sites in the passes over the logs that one would take.
 *
 * <p>A question asks for its studies one after another. It is stopped at the first that has not run
 * yet, the studies that all the questions wait for run in one pass, and each question is put again
 * from its start. So a question must have no effect but its answer.
 */
final class SharedReplay {
  /** Each study holds a record of when the logs ran, so their number bounds the memory. */
  private static final int MAX_STUDIES = 256;

  /** A question about one site's requests. */
  record Question<T>(Site site, Function<Replay, T> answer) {}

  private SharedReplay() {}

  /** The answers, in the questions' order. */
  static <T> List<T> answer(Replay replay, List<Question<T>> questions) {
    List<T> answers = new ArrayList<>();
    for (int from = 0; from < questions.size(); from += MAX_STUDIES) {
      List<Attempt<T>> batch =
          questions.stream().skip(from).limit(MAX_STUDIES).map(Attempt::new).toList();
      for (List<Attempt<T>> open = waiting(batch); !open.isEmpty(); open = waiting(open)) {
        List<SiteStudies.Wanted> wanted = open.stream().map(Attempt::wanted).toList();
        SiteStudies done = replay.study(context -> new SiteStudies(context, wanted));
        for (int at = 0; at < open.size(); at++) {
          open.get(at).results.add(done.get(at));
        }
      }
      batch.forEach(attempt -> answers.add(Objects.requireNonNull(attempt.answer)));
    }
    return answers;
  }

  private static <T> List<Attempt<T>> waiting(List<Attempt<T>> attempts) {
    attempts.forEach(Attempt::ask);
    return attempts.stream().filter(attempt -> attempt.answer == null).toList();
  }

  /** One question, with the results of the studies that it has asked for so far. */
  private static final class Attempt<T> implements Replay {
    private final Question<T> question;
    private final List<Study<?>> results = new ArrayList<>();
    private int asked;
    private Study.@Nullable Factory<?> awaited;
    private @Nullable T answer;

    Attempt(Question<T> question) {
      this.question = question;
    }

    void ask() {
      asked = 0;
      try {
        answer = question.answer.apply(this);
      } catch (NotYet stopped) {
        answer = null;
      }
    }

    SiteStudies.Wanted wanted() {
      return new SiteStudies.Wanted(question.site.index(), Objects.requireNonNull(awaited));
    }

    @Override
    @SuppressWarnings("unchecked") // The question asks for the same studies each time.
    public <S extends Study<S>> S study(Study.Factory<S> factory) {
      if (asked == results.size()) {
        awaited = factory;
        throw new NotYet();
      }
      return (S) results.get(asked++);
    }
  }

  private static final class NotYet extends RuntimeException {
    private static final long serialVersionUID = 1;

    NotYet() {
      super(null, null, false, false);
    }
  }
}
