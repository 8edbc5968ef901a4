/** Runs the engine's passes on Apache Spark, over logs in any file system that Hadoop reads. */
@NullMarked
package logaudit.spark;

import org.jspecify.annotations.NullMarked;
