package org.mg.dsl.ui.tests.driver;

import static org.mg.dsl.ui.tests.driver.UiThread.inUi;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Scrollable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/** What is on the screen. The files are for people to look at; nothing compares them. */
public final class Screenshots implements TestExecutionExceptionHandler {
    private static final int PAINTING_MILLIS = 300;

    public static void take(String name) {
        var saved = new CompletableFuture<Path>();
        inUi(() -> Display.getCurrent()
                .timerExec(PAINTING_MILLIS, () -> saved.completeAsync(() -> save(name), Runnable::run)));
        saved.join();
    }

    /** Of each pixel. */
    public static List<RGB> coloursOf(Scrollable control) {
        Rectangle area = control.getClientArea();
        var image = new Image(control.getDisplay(), area.width, area.height);
        var screen = new GC(control);
        screen.copyArea(image, 0, 0);
        screen.dispose();
        ImageData pixels = image.getImageData();
        image.dispose();
        return IntStream.range(0, pixels.width * pixels.height)
                .map(index -> pixels.getPixel(index % pixels.width, index / pixels.width))
                .mapToObj(pixels.palette::getRGB)
                .toList();
    }

    @Override
    public void handleTestExecutionException(ExtensionContext test, Throwable failure) throws Throwable {
        take("failed-" + test.getRequiredTestMethod().getName());
        throw failure;
    }

    private static Path save(String name) {
        Display display = Display.getCurrent();
        var image = new Image(display, display.getBounds().width, display.getBounds().height);
        var screen = new GC(display);
        screen.copyArea(image, 0, 0);
        screen.dispose();
        var png = new ImageLoader();
        png.data = new ImageData[] {image.getImageData()};
        image.dispose();
        Path file = TestRunner.OUTPUT.resolve("screenshots").resolve(name + ".png");
        file.getParent().toFile().mkdirs();
        png.save(file.toString(), SWT.IMAGE_PNG);
        return file;
    }
}
