/** The view models that every pane takes: the workspace, and each server or recording in it. */
@NullMarked
package dev.talaria.ui.model;

import org.jspecify.annotations.NullMarked;
