package driver;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Scanner;

/** Runs many candidates in one process. `src/harness/batch.rs` describes the jobs and the marks. */
public final class Driver {
    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);
    private static final Error STOP = new Error();
    private static long fuel;
    private static long bytesLeft;
    private static boolean hasFailed;

    private Driver() {}

    public static void tick() {
        if (--fuel < 0) {
            throw STOP;
        }
    }

    /** The argument is the name of the class with `main` in each candidate's package. */
    public static void main(String[] arguments) throws IOException {
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> hasFailed = true);
        Scanner jobs = new Scanner(System.in, "UTF-8");
        while (jobs.hasNext()) {
            String name = "c" + jobs.next() + "." + arguments[0];
            fuel = Long.parseLong(jobs.next());
            bytesLeft = Long.parseLong(jobs.next());
            byte[] input = Files.readAllBytes(Paths.get(jobs.nextLine().trim()));
            System.setIn(new ByteArrayInputStream(input));
            System.setOut(new PrintStream(new Bounded()));
            OUT.write(0x1e);
            hasFailed = false;
            try {
                run(new Fresh().loadClass(name));
            } catch (ReflectiveOperationException | LinkageError | InterruptedException thrown) {
                hasFailed = true;
            }
            OUT.write(new byte[] {0x1f, (byte) (hasFailed ? '1' : '0')});
        }
    }

    private static void run(Class<?> candidate) throws ReflectiveOperationException, InterruptedException {
        Method main = candidate.getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) new String[0]);
        Thread[] threads = new Thread[Thread.activeCount() + 1];
        for (int left = Thread.enumerate(threads); left-- > 0;) {
            if (threads[left] != Thread.currentThread() && !threads[left].isDaemon()) {
                threads[left].join();
            }
        }
    }

    /** Loads a candidate's classes anew, so that each job has its own static variables. */
    private static final class Fresh extends ClassLoader {
        /** The candidates' packages lie beside the driver's, first on the class path. */
        private static final String FOLDER = System.getProperty("java.class.path").split(File.pathSeparator)[0];

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.matches("c\\d+\\..*") || findLoadedClass(name) != null) {
                return super.loadClass(name, resolve);
            }
            try {
                byte[] code = Files.readAllBytes(Paths.get(FOLDER, name.replace('.', '/') + ".class"));
                return defineClass(name, code, 0, code.length);
            } catch (IOException missing) {
                throw new ClassNotFoundException(name, missing);
            }
        }
    }

    /** Standard output, which a candidate can neither flood nor close. */
    private static final class Bounded extends OutputStream {
        @Override
        public void write(int one) throws IOException {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int count) throws IOException {
            bytesLeft -= count;
            if (bytesLeft < 0) {
                throw STOP;
            }
            OUT.write(bytes, from, count);
        }
    }
}
