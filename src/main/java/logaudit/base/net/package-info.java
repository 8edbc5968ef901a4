/** Blocks of addresses: reading one, looking an address up in many, and those of the CDNs. */
@NullMarked
package logaudit.base.net;

import org.jspecify.annotations.NullMarked;
