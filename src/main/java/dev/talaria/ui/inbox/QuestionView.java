package dev.talaria.ui.inbox;

import dev.talaria.input.FormQuestion;
import dev.talaria.input.PageQuestion;
import dev.talaria.input.Question;
import dev.talaria.input.SamplingQuestion;
import dev.talaria.ui.viewer.Glyphs;

/** Fills a frame with one kind of question and the controls that answer it. */
interface QuestionView {
  QuestionFrame frame();

  /** Puts the focus where a stray key does no harm. */
  void focus();

  /** The question has left the inbox. */
  default void dispose() {}

  static String title(Question question) {
    return Glyphs.line(question.server(), 40) + wish(question);
  }

  /** What follows the name of the one who asks. */
  static String wish(Question question) {
    return switch (question) {
      case FormQuestion _ -> " asks you to fill in a form";
      case PageQuestion _ -> " asks you to visit a page";
      case SamplingQuestion _ -> " asks for a model's answer";
    };
  }
}
