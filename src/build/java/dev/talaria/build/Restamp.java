package dev.talaria.build;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Rewrites a jar's classes in Java 8's format, with the same instructions. The JVM keeps older
 * classes out of a start-up cache, and picocli's are Java 5's. Run it with the jar as its class
 * path and as its argument.
 */
final class Restamp {
  private static final ClassTransform TO_JAVA_8 =
      ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
          .andThen(ClassTransform.endHandler(to -> to.withVersion(ClassFile.JAVA_8_VERSION, 0)));

  private Restamp() {}

  public static void main(String[] args) throws IOException {
    ClassFile format = ClassFile.of(ClassFile.StackMapsOption.GENERATE_STACK_MAPS);
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[0]));
        Stream<Path> entries = Files.walk(jar.getPath("/"))) {
      for (Path entry : entries.filter(path -> path.toString().endsWith(".class")).toList()) {
        ClassModel model = format.parse(entry);
        if (model.majorVersion() < ClassFile.JAVA_8_VERSION) {
          Files.write(entry, format.transformClass(model, TO_JAVA_8));
        }
      }
    }
  }
}
