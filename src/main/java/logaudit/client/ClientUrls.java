package logaudit.client;

import logaudit.base.LongSet;
import logaudit.judge.Judged;
import logaudit.query.PerRow;
import logaudit.query.Query;
import logaudit.query.Question;
import logaudit.query.Sieve;
import logaudit.query.TopUrls;

/** What a few addresses asked for most. */
public final class ClientUrls extends Query {
  private final PerRow<TopUrls> urls = part(new PerRow<>(TopUrls::new));
  private final transient LongSet clients;

  private ClientUrls(LongSet clients) {
    this.clients = clients;
  }

  static Question<ClientUrls> question(LongSet clients) {
    return new Question<>(
            "what the heavy clients took", Question.Whose.ALL, context -> new ClientUrls(clients))
        .sifting(new Sieve().keepClients(clients));
  }

  @Override
  public void add(Judged judged) {
    int index = clients.indexOf(judged.request.line.client);
    if (index >= 0) {
      urls.of(index).add(judged);
    }
  }

  TopUrls of(int index) {
    return urls.of(index);
  }
}
