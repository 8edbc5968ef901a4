package logaudit.base.web;

import java.net.URI;
import java.util.List;
import java.util.Optional;
import logaudit.base.UserError;
import org.jspecify.annotations.Nullable;

/**
 * The answers along a chain of redirects, and how it ended.
 *
 * @param unfollowed where the last answer points, when the chain loops or is too long
 * @param failure why the next answer could not be had
 */
public record WebTrail(
    List<WebResponse> answers, @Nullable URI unfollowed, @Nullable UserError failure) {

  /** The answer that is no redirect, if the chain got that far. */
  public Optional<WebResponse> arrival() {
    return unfollowed == null && failure == null
        ? Optional.of(answers.get(answers.size() - 1))
        : Optional.empty();
  }

  public int redirects() {
    return answers.size() - (arrival().isPresent() ? 1 : 0);
  }

  public boolean loops() {
    return unfollowed != null && visits(answers, unfollowed);
  }

  static boolean visits(List<WebResponse> answers, URI url) {
    return answers.stream().anyMatch(answer -> answer.url().equals(url));
  }
}
