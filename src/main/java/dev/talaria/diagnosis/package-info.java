/**
 * Small rules, each from recorded events to a finding; and the probes that record what they learn.
 */
@NullMarked
package dev.talaria.diagnosis;

import org.jspecify.annotations.NullMarked;
