package logaudit.log.format;

import logaudit.log.field.About;
import logaudit.log.field.LineBuilder;
import logaudit.log.line.LogReader.Tier;
import ua_parser.Parser;

/** The combined format and its near relatives. One parser reads them all, even in one file. */
public enum CombinedFormat implements LineFormat {
  COMBINED,
  INGRESS,
  TRAEFIK;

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
