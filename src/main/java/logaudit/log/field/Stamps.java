package logaudit.log.field;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import logaudit.base.Bytes;
import logaudit.base.Times;
import logaudit.log.line.LogLine;
import org.jspecify.annotations.Nullable;

/** Reads a time, as servers and spreadsheets spell it, into a line. No locale has a say. */
public final class Stamps {
  /** The length of 06/Aug/2026:10:00:00 +0000. */
  public static final int COMMON_LENGTH = 26;

  private static final String MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec";
  private static final long SPREADSHEET_EPOCH_DAY = -25_569;
  private static final long YEAR_10000 = 253_402_300_800_000L;

  /** What the dates so far say about their order. */
  public DateOrder orderSeen = DateOrder.AUTO;

  /** The first date that could be read both ways, while the order is AUTO. */
  public @Nullable String ambiguous;

  /** A date had the year last and the month as a number, so a later one could be ambiguous. */
  public boolean orderMatters;

  private final LogLine line;
  private final ZoneId zone;
  private final DateOrder order;
  private final int[] date = new int[3];
  private @Nullable ZoneNames zoneNames;

  /** A common-format stamp's date and offset, as three words, and that day's start. */
  private record Day(long date, long year, long offset, long midnight) {}

  /** By the last digit of the day, since late lines mix neighbouring days. */
  private final @Nullable Day[] days = new Day[16];

  private byte[] text = {};
  private int at;
  private int end;

  Stamps(LogLine line, ZoneId zone, DateOrder order) {
    this.line = line;
    this.zone = zone;
    this.order = order;
  }

  /**
   * As {@link #parse}, but quick for a stamp of the common length on a day that was seen lately.
   */
  public boolean parseCommon(byte[] bytes, int from) {
    line.time = plain(bytes, from);
    line.zoneAssumed = false;
    return line.time >= 0 || parse(bytes, from, from + COMMON_LENGTH, false);
  }

  /** The time of a stamp like 06/Aug/2026:10:00:00 +0000, or -1. It may change the line's. */
  public long plain(byte[] bytes, int from) {
    long date = Bytes.word(bytes, from);
    long year = Bytes.word(bytes, from + 4);
    long offset = Bytes.word(bytes, from + 18) >>> 16;
    long millis = commonClock(Bytes.word(bytes, from + 12));
    int slot = (int) date >>> 8 & 0xf;
    Day day = days[slot];
    if (millis >= 0
        && day != null
        && date == day.date
        && year == day.year
        && offset == day.offset) {
      return day.midnight + millis;
    }
    // A zone's name, unlike an offset, can mean another one later that day.
    if (millis < 0
        || bytes[from + 2] != '/'
        || bytes[from + 11] != ':'
        || bytes[from + 20] != ' '
        || "+-".indexOf(bytes[from + 21]) < 0
        || Bytes.number(bytes, from + 22, from + COMMON_LENGTH) < 0
        || !parse(bytes, from, from + COMMON_LENGTH, false)
        || line.time < millis) {
      return -1;
    }
    days[slot] = new Day(date, year, offset, line.time - millis);
    return line.time;
  }

  /** The milliseconds since midnight of 10:00:00, given as one word, or -1. */
  private static long commonClock(long word) {
    long digits = word ^ 0x3030_3a30_303a_3030L;
    // The sum carries where a digit is too high for its place, or a colon is none.
    if (((digits | (digits + 0x767a_7f76_7a7f_767dL)) & 0x8080_8080_8080_8080L) != 0) {
      return -1;
    }
    long pairs = digits * 10 + (digits >>> 8);
    long hour = pairs & 0xff;
    return hour > 23
        ? -1
        : ((hour * 60 + (pairs >>> 24 & 0xff)) * 60 + (pairs >>> 48 & 0xff)) * 1000;
  }

  /**
   * Returns false if the text is not a date with a time of day.
   *
   * @param utc the format says that a time with no zone is UTC
   */
  public boolean parse(byte[] bytes, int from, int to, boolean utc) {
    boolean bracketed = to - from > 2 && bytes[from] == '[' && bytes[to - 1] == ']';
    text = bytes;
    at = bracketed ? from + 1 : from;
    end = bracketed ? to - 1 : to;
    line.zoneAssumed = false;
    int digits = Bytes.skipDigits(text, at, end) - at;
    if (digits == 8 || (digits == 14 && text[at] == '2')) {
      return compact(utc);
    }
    if (digits >= 9) {
      return epoch(digits);
    }
    if (digits == 5) {
      return spreadsheetSerial(utc);
    }
    if (digits == 1 && Bytes.findEither(text, at, end, 'e', 'E') >= end - 4 && exponent()) {
      return true;
    }
    long day = day();
    long clock = day < 0 ? -1 : clock();
    return clock >= 0 && inZone(day * Times.DAY + clock, utc);
  }

  /** 20260806T100000Z, with or without the letters. */
  private boolean compact(boolean utc) {
    long day = epochDay(digits(4), digits(2), digits(2));
    at += at < end && "T _-".indexOf(text[at]) >= 0 ? 1 : 0;
    if (Bytes.skipDigits(text, at, end) - at != 6) {
      long clock = clock();
      return day >= 0 && clock >= 0 && inZone(day * Times.DAY + clock, utc);
    }
    long clock = sinceMidnight(digits(2), digits(2), seconds());
    at = Bytes.skipSpaces(text, at, end);
    return day >= 0 && clock >= 0 && inZone(day * Times.DAY + clock, utc);
  }

  /** Seconds, milliseconds, microseconds or nanoseconds, told apart by their size. */
  private boolean epoch(int digits) {
    int point = at + digits;
    boolean fraction = point < end && (text[point] == '.' || text[point] == ',');
    if (digits > 19 || (fraction ? Bytes.skipDigits(text, point + 1, end) : point) != end) {
      return false;
    }
    if (digits > 10 && digits % 3 != 1) {
      return false;
    }
    line.time = digits <= 10 ? Bytes.scaled(text, at, end, 1000) : Bytes.number(text, at, at + 13);
    return true;
  }

  /** 1.786010441165e+09. With fewer digits a spreadsheet has rounded the seconds away. */
  private boolean exponent() {
    String number = new String(text, at, end - at, ISO_8859_1);
    if (!Exponent.FORM.matcher(number).matches()) {
      return false;
    }
    byte[] plain = new BigDecimal(number).toPlainString().getBytes(ISO_8859_1);
    return parse(plain, 0, plain.length, false);
  }

  private static final class Exponent {
    static final Pattern FORM = Pattern.compile("[1-9]\\.\\d{7,20}[eE]\\+?(0?9|1[258])");
  }

  /** Days since 1900, with the time of day as the fraction or after a space. */
  private boolean spreadsheetSerial(boolean utc) {
    if (at + 5 < end && text[at + 5] == ' ') {
      long day = digits(5) + SPREADSHEET_EPOCH_DAY;
      long clock = clock();
      return day > 0 && clock >= 0 && inZone(day * Times.DAY + clock, utc);
    }
    boolean fraction = at + 6 < end && (text[at + 5] == '.' || text[at + 5] == ',');
    if (!fraction || Bytes.skipDigits(text, at + 6, end) != end) {
      return false;
    }
    double days = Bytes.scaled(text, at, end, 10_000_000_000L) / 1e10 + SPREADSHEET_EPOCH_DAY;
    at = end;
    return days > 0 && inZone(Math.round(days * 86_400) * 1000, utc);
  }

  /** The epoch day of a date of three parts, or -1. A weekday before it is passed over. */
  private long day() {
    int start = at;
    int named = -1;
    int firstLength = 0;
    boolean dotted = false;
    for (int part = 0; part < 3; ) {
      while (at < end && part + at > start && " ,./-".indexOf(text[at]) >= 0) {
        dotted |= text[at++] == '.';
      }
      int from = at;
      if (part == 2 && named == 0 && from + 2 < end && text[from + 2] == ':') {
        return dayWithYearLast();
      }
      int value = digits(4);
      if (value < 0) {
        value = monthName();
        if (value < 0 && from == start && at > from) {
          continue;
        }
        named = part;
      }
      if (value < 0) {
        return -1;
      }
      firstLength = part == 0 ? at - from : firstLength;
      date[part++] = value;
    }
    if (named != 0 && firstLength == 4) {
      return epochDay(date[0], date[1], date[2]);
    }
    boolean dayFirst = named == 1 || (named < 0 && isDayFirst(dotted, start));
    int year = date[2] < 100 ? 2000 + date[2] : date[2];
    return named == 2 ? -1 : epochDay(year, date[dayFirst ? 1 : 0], date[dayFirst ? 0 : 1]);
  }

  /** Thu Aug 6 10:00:00 2026, as the date command writes it. */
  private long dayWithYearLast() {
    int year = (int) Bytes.number(text, Math.max(at, end - 4), end);
    end = Math.max(at, end - 5);
    return year < 1970 ? -1 : epochDay(year, date[0], date[1]);
  }

  private boolean isDayFirst(boolean dotted, int start) {
    if (order != DateOrder.AUTO || dotted) {
      return order != DateOrder.MDY;
    }
    orderMatters = true;
    if ((date[0] > 12) != (date[1] > 12) && Math.max(date[0], date[1]) <= 31) {
      orderSeen = date[0] > 12 ? DateOrder.DMY : DateOrder.MDY;
    } else if (date[0] != date[1] && ambiguous == null) {
      ambiguous = new String(text, start, at - start, ISO_8859_1);
    }
    return date[1] <= 12;
  }

  private int monthName() {
    int from = at;
    while (at < end && Bytes.isLetter(text[at])) {
      at++;
    }
    for (int month = 0; month < 12 && at - from >= 3; month++) {
      if ((text[from] | 0x20) == MONTHS.charAt(3 * month)
          && (text[from + 1] | 0x20) == MONTHS.charAt(3 * month + 1)
          && (text[from + 2] | 0x20) == MONTHS.charAt(3 * month + 2)) {
        return month + 1;
      }
    }
    return -1;
  }

  private static long epochDay(int year, int month, int day) {
    boolean valid =
        month >= 1 && month <= 12 && day >= 1 && day <= Month.of(month).length(Year.isLeap(year));
    return valid ? LocalDate.of(year, month, day).toEpochDay() : -1;
  }

  /** Milliseconds since midnight, or -1. */
  private long clock() {
    while (at < end && " \t:T,@_-".indexOf(text[at]) >= 0) {
      at++;
    }
    int hour = digits(2);
    int minute = skip(':') ? digits(2) : -1;
    long millis = skip(':') ? seconds() : 0;
    // Spreadsheets put a narrow no-break space before AM and PM.
    while (at < end && (text[at] == ' ' || text[at] < 0)) {
      at++;
    }
    int half = at + 1 < end && (text[at + 1] | 0x20) == 'm' ? text[at] | 0x20 : 0;
    if ((half == 'a' || half == 'p') && hour >= 0 && hour <= 12) {
      hour = hour % 12 + (half == 'p' ? 12 : 0);
      at = Bytes.skipSpaces(text, at + 2, end);
    }
    return sinceMidnight(hour, minute, millis);
  }

  /** Two digits and any fraction, in milliseconds. */
  private long seconds() {
    long millis = Bytes.scaled(text, at, end, 1000);
    digits(2);
    at = skip('.') || skip(',') ? Bytes.skipDigits(text, at, end) : at;
    return millis;
  }

  private static long sinceMidnight(int hour, int minute, long millis) {
    if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || millis < 0 || millis >= 61_000) {
      return -1;
    }
    return (hour * 60L + minute) * 60_000 + millis;
  }

  private boolean inZone(long local, boolean utc) {
    int nameEnd = TimeText.wordEnd(text, at, end);
    String name = ZoneNames.at(text, at, nameEnd);
    boolean named = name != null;
    at = named ? nameEnd : at;
    int offset = name == null ? 0 : zoneNames().offsetSeconds(name, local);
    int sign = skip('+') ? 1 : skip('-') ? -1 : 0;
    if (sign != 0) {
      int hours = digits(2);
      skip(':');
      int minutes = Math.max(0, digits(2));
      if (hours < 0 || hours > 18 || minutes > 59) {
        return false;
      }
      offset = sign * (hours * 3600 + minutes * 60);
      // Go writes the zone's name after its offset.
      at = skip(' ') ? end : at;
    } else if (!named && !skip('Z') && !skip('z') && !utc) {
      var time = LocalDateTime.ofEpochSecond(local / 1000, 0, ZoneOffset.UTC);
      offset = zone.getRules().getOffset(time).getTotalSeconds();
      line.zoneAssumed = true;
    }
    line.time = local - offset * 1000L;
    return at == end && line.time >= 0 && line.time < YEAR_10000;
  }

  private ZoneNames zoneNames() {
    if (zoneNames == null) {
      zoneNames = new ZoneNames(zone);
    }
    return zoneNames;
  }

  /** What to say of the file, if a time so far had a zone's name that had to be guessed. */
  public @Nullable String guessedZone() {
    return zoneNames == null ? null : zoneNames.guess;
  }

  private int digits(int most) {
    int from = at;
    at = Bytes.skipDigits(text, at, Math.min(end, at + most));
    return (int) Bytes.number(text, from, at);
  }

  private boolean skip(char expected) {
    boolean found = at < end && text[at] == expected;
    at += found ? 1 : 0;
    return found;
  }
}
