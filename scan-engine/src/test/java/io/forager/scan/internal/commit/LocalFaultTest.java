package io.forager.scan.internal.commit;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LocalFaultTest extends FaultContract {
  @Override
  String root(Path folder) {
    return "file:" + folder.resolve("warehouse");
  }

  @ParameterizedTest
  @EnumSource
  void everyReadIsTheOldTableOrTheNew(Statement statement, @TempDir Path folder) throws Exception {
    killAtEachStep(statement, folder);
  }
}
