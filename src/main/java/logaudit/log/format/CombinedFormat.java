package logaudit.log.format;

import java.util.List;
import logaudit.log.field.About;
import logaudit.log.field.LineBuilder;
import logaudit.log.field.ReadOptions;
import logaudit.log.line.LogReader.Tier;
import logaudit.log.line.Slice;
import org.jspecify.annotations.Nullable;
import ua_parser.Parser;

/** The combined format and its near relatives. One parser reads them all, even in one file. */
public enum CombinedFormat implements LineFormat {
  COMBINED,
  INGRESS,
  TRAEFIK;

  /** The relative that these lines belong to. */
  public static CombinedFormat of(List<Slice> lines, ReadOptions options) {
    CombinedParser parser = new CombinedParser(new LineBuilder(options));
    lines.forEach(line -> parser.parse(line.bytes, line.from, line.to));
    return parser.tail.relative;
  }

  @Override
  public @Nullable String logFormat() {
    return this != COMBINED
        ? null
        : "$remote_addr - $remote_user [$time_local] \"$request\" $status $body_bytes_sent \"$http_referer\" \"$http_user_agent\"";
  }

  @Override
  public About about() {
    return switch (this) {
      case COMBINED ->
          new About(
              "combined",
              Tier.SERVER,
              "Log in the combined format, not the common one: \"CustomLog FILE combined\" in"
                  + " Apache, \"access_log FILE combined;\" in nginx.");
      case INGRESS ->
          new About(
              "ingress-nginx", Tier.BALANCER, "Keep $http_user_agent in log-format-upstream.");
      case TRAEFIK ->
          new About(
              "Traefik",
              Tier.BALANCER,
              "Start Traefik with --accesslog.fields.headers.names.User-Agent=keep.");
    };
  }

  @Override
  public Parser parser(LineBuilder builder) {
    return new CombinedParser(builder);
  }
}
