"""Writes logs that would make a naive audit quadratic or run out of memory."""

import subprocess

GPTBOT = "Mozilla/5.0 (compatible; GPTBot/1.2; +https://openai.com/gptbot)"
BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"
ROBOTS = "User-agent: *\nDisallow: /cart\n"


def line(number, lines, address="198.18.0.1", url="/cart", agent=GPTBOT, protocol="1.1", year=2026, referer="-"):
    second = number * 86_400 // lines
    stamp = f"15/Jan/{year}:{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02} +0000"
    return f'{address} - - [{stamp}] "GET {url} HTTP/{protocol}" 200 {number % 9000} "{referer}" "{agent}"\n'


def write(folder, lines, make_line, robots=ROBOTS):
    with open(folder / "access.log", "w") as log:
        log.writelines(make_line(number) for number in range(lines))
    (folder / "robots.txt").write_text(robots)


# Each writes access.log and robots.txt into a folder, and returns the number of requests.

def one_url(folder, lines, _ordinary):
    write(folder, lines, lambda n: line(n - n % 2, lines, protocol="1.0" if n % 2 else "1.1"))
    return lines // 2


def new_agents(folder, lines, _ordinary):
    write(folder, lines, lambda n: line(
        n, lines, url=f"/cart/{n % 1000}", agent=f"Crawl{n}bot/1.0" if n % 2 else f"{BROWSER}.{n}"))
    return lines


def new_addresses(folder, lines, _ordinary):
    write(folder, lines, lambda n: line(
        n, lines, address=f"2001:db8::{n >> 16:x}:{n & 0xffff:x}", url=f"/cart/{n % 1000}"))
    return lines


def huge_fleet(folder, lines, _ordinary):
    """One request from each address, but for the hundred people who let the log tell."""
    def make_line(n):
        address = f"2001:db8:{n >> 16:x}:{n & 0xffff:x}::1"
        if n < 200:
            return line(n, lines, f"198.18.0.{1 + n // 2}", "/site.css" if n % 2 else "/", BROWSER, referer="https://shop.example/")
        return line(n, lines, address, f"/c/{n % 1000}?size={n}", BROWSER)
    write(folder, lines, make_line)
    return lines


def wildcard_rules(folder, lines, _ordinary):
    rules = "".join(f"Disallow: /*p{n}q*x*y$\n" for n in range(20_500))
    write(folder, lines, lambda n: line(n, lines, url=f"/a/p{n % 40_000}q/x/y"), "User-agent: *\n" + rules)
    return lines


def reversed_log(folder, _lines, ordinary):
    with open(folder / "access.log", "w") as log:
        subprocess.run(["tac", ordinary.log], stdout=log, check=True)
    (folder / "robots.txt").write_text(ordinary.robots.read_text())
    return ordinary.truth["requests"]


def stray_date(folder, lines, _ordinary):
    write(folder, lines, lambda n: line(n, lines, url=f"/cart/{n}", year=1999 if n == 7 else 2026))
    return lines


CASES = {
    "One URL on every line, in two layers": one_url,
    "A new user agent on every line": new_agents,
    "A new address on every line": new_addresses,
    "A fleet with a new address on every line": huge_fleet,
    "500 KiB of wildcard rules": wildcard_rules,
    "The 2M-line log in reverse order": reversed_log,
    "A stray date 27 years away": stray_date,
}
