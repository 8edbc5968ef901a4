package logaudit.change.edit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import logaudit.base.Mergeable;
import logaudit.change.edit.Whatif.Entry;
import logaudit.crawler.Crawler;
import logaudit.ingest.Needs;
import logaudit.judge.Context;
import logaudit.judge.Examples;
import logaudit.judge.Judged;
import logaudit.judge.LeftOut;
import logaudit.judge.Replay;
import logaudit.judge.RulesByCrawler;
import logaudit.judge.Study;
import logaudit.judge.TargetSite;
import logaudit.robots.RobotsFile;
import logaudit.robots.RobotsVersion;
import logaudit.verdict.Verdict;

/** Replays one site's crawler requests against its current robots.txt and a proposed one. */
public final class WhatifStudy implements Study<WhatifStudy> {
  /** Only crawlers' requests are judged, and every run keeps their targets. */
  public static final Needs NEEDS = Needs.NOTHING;

  private static final long serialVersionUID = 1;

  private final int site;
  private final RulesByCrawler current;
  private final RulesByCrawler proposed;
  private final Map<Integer, Counts> byCrawler = new HashMap<>();
  private final LeftOut leftOut = new LeftOut();

  private static final class Counts implements Mergeable<Counts> {
    private static final long serialVersionUID = 1;

    long requests;
    long violations;
    long stillForbidden;
    long blocked;
    long allowed;
    final Examples blockedExamples = new Examples();
    final Examples allowedExamples = new Examples();

    @Override
    public void merge(Counts other) {
      requests += other.requests;
      violations += other.violations;
      stillForbidden += other.stillForbidden;
      blocked += other.blocked;
      allowed += other.allowed;
      blockedExamples.merge(other.blockedExamples);
      allowedExamples.merge(other.allowedExamples);
    }
  }

  private WhatifStudy(int site, RobotsFile current, RobotsFile proposed) {
    this.site = site;
    this.current = new RulesByCrawler(current);
    this.proposed = new RulesByCrawler(proposed);
  }

  public static Whatif run(
      Context context, Replay replay, TargetSite current, RobotsVersion proposed) {
    int site = current.site().index();
    RobotsFile from = current.robots().file();
    RobotsFile to = proposed.file();
    WhatifStudy study = replay.study(unused -> new WhatifStudy(site, from, to));
    Edit edit = new Edit(from, to, context.settings().table().all());
    Map<Entry, Crawler> entries =
        new TreeMap<>(
            Comparator.comparingLong((Entry entry) -> -entry.changed())
                .thenComparingLong(entry -> -entry.violations())
                .thenComparingLong(entry -> -entry.requests())
                .thenComparing(Entry::name));
    study.byCrawler.forEach(
        (index, counts) -> {
          Crawler crawler = context.roster().get(index);
          entries.put(entry(context, crawler, counts, edit), crawler);
        });
    List<String> notes = new ArrayList<>(proposed.notes());
    notes.addAll(current.notes(study.leftOut));
    return new Whatif(
        1,
        current.site().host(),
        current.robots().source(),
        proposed.source(),
        edit.editedGroups(),
        List.copyOf(entries.keySet()),
        edit.findings(entries),
        notes);
  }

  private static Entry entry(Context context, Crawler crawler, Counts counts, Edit edit) {
    return new Entry(
        crawler.name(),
        crawler.purpose(),
        crawler.obeys(),
        edit.before(crawler).group(),
        edit.after(crawler).group(),
        counts.requests,
        counts.violations,
        counts.stillForbidden,
        counts.blocked,
        counts.allowed,
        counts.blockedExamples.list(context),
        counts.allowedExamples.list(context));
  }

  @Override
  public void add(Judged judged) {
    if (!RulesByCrawler.counts(judged, site)) {
      leftOut.add(judged, site);
      return;
    }
    Counts counts = of(judged.crawlerIndex);
    counts.requests++;
    counts.violations += judged.ruling.verdict() == Verdict.VIOLATION ? 1 : 0;
    boolean was = current.judge(judged).allowed();
    boolean would = proposed.judge(judged).allowed();
    if (was && !would) {
      counts.blocked++;
      counts.blockedExamples.offer(judged);
    } else if (!was && would) {
      counts.allowed++;
      counts.allowedExamples.offer(judged);
    } else if (!was) {
      counts.stillForbidden++;
    }
  }

  @Override
  public void merge(WhatifStudy other) {
    other.byCrawler.forEach((crawler, counts) -> of(crawler).merge(counts));
    leftOut.merge(other.leftOut);
  }

  private Counts of(int crawler) {
    return byCrawler.computeIfAbsent(crawler, unused -> new Counts());
  }
}
