package logaudit.identity;

import java.io.Serializable;
import logaudit.base.Address;

/** An address that used a known crawler's name. */
public record ClaimedAddress(String crawler, Address address) implements Serializable {}
