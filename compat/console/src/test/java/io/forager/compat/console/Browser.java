package io.forager.compat.console;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.support.ui.Select;
import org.openqa.selenium.support.ui.WebDriverWait;

/** Headless Chromium, which finds controls by their texts and labels, and waits for each. */
final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  /** While a dialog is open, only it can be used. */
  private static final String SCOPE = "(//dialog | //body[not(dialog)])";

  private final ChromeDriverService service;
  private final RemoteWebDriver driver;

  Browser(Path downloads) throws IOException {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .setExperimentalOption(
                "prefs", Map.of("download.default_directory", downloads.toString()))
            .addArguments(
                "--headless",
                "--window-size=1400,1000",
                "--disable-dev-shm-usage",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (new UnixSystem().getUid() == 0) {
      options.addArguments("--no-sandbox");
    }
    service =
        new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build();
    service.start();
    try {
      driver = new RemoteWebDriver(service.getUrl(), options, false);
    } catch (RuntimeException e) {
      service.stop();
      throw e;
    }
  }

  private static File onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(program + " is not on the PATH"))
        .toFile();
  }

  RemoteWebDriver driver() {
    return driver;
  }

  /** Presses a button, tab or link. */
  void click(String text) {
    use(
        "//*[self::button or self::a][not(@disabled)][normalize-space()='%1$s' or @aria-label='%1$s']"
            .formatted(text),
        WebElement::click);
  }

  void type(String label, CharSequence... keys) {
    use(
        labelled(label),
        control -> {
          control.clear();
          control.sendKeys(keys);
        });
  }

  void choose(String label, String option) {
    use(labelled(label), control -> new Select(control).selectByVisibleText(option));
  }

  /** Waits until some element of the selector shows the text. */
  void see(String selector, String text) {
    await(
        selector + " to show " + text,
        () -> texts(selector).stream().anyMatch(shown -> shown.contains(text)));
  }

  void awaitNo(String selector) {
    await("no " + selector, () -> texts(selector).isEmpty());
  }

  List<String> texts(String selector) {
    Object found =
        driver.executeScript(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.innerText ?? e.textContent)",
            selector);
    return ((List<?>) found).stream().map(String::valueOf).toList();
  }

  void await(String what, Supplier<Boolean> condition) {
    new WebDriverWait(driver, PATIENCE, Duration.ofMillis(50))
        .ignoring(WebDriverException.class)
        .withMessage(() -> what + ", on a page that reads: " + texts("body"))
        .until(unused -> condition.get());
  }

  private void use(String path, Consumer<WebElement> action) {
    await(
        path,
        () -> {
          action.accept(driver.findElement(By.xpath(SCOPE + path)));
          return true;
        });
  }

  private static String labelled(String label) {
    return "//*[@aria-label='%1$s' or @id=//label[.='%1$s']/@for]".formatted(label);
  }

  @Override
  public void close() {
    try (service) {
      driver.quit();
    }
  }
}
