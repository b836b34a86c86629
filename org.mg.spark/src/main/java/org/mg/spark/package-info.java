/** Runs a def on the rows of a Spark Dataset. Start at {@link org.mg.spark.SparkDef}. */
package org.mg.spark;
