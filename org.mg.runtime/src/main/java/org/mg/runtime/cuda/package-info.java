/**
 * A real NVIDIA GPU, reached through JCuda. It loads the driver, and turns the driver's error codes into messages that
 * say what to do.
 */
package org.mg.runtime.cuda;
