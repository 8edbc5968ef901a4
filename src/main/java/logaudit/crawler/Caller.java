package logaudit.crawler;

import java.io.Serializable;
import logaudit.base.Address;

/** An address that used a known crawler's name. */
public record Caller(String crawler, Address address) implements Serializable {}
