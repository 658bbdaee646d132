import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;

/** The child of judge/batch.py: `java AulaBatch FOLDER MAIN_CLASS`. Written for Java 8. */
class AulaBatch {
    static final int MAX_OUTPUT = 20000;
    static final String SWITCH = "aulaswitch.Switch"; // hints/edits/Switch.java

    public static void main(String[] args) throws Exception {
        List<String> job = Files.readAllLines(Paths.get(".job"));
        String[] files = job.get(0).split(" ");
        boolean usesFiles = files.length == 2;
        Loader loader = new Loader(args[0]);
        OutputStream results = new FileOutputStream(".results");
        for (String variant : job.subList(2, job.size())) {
            for (String input : job.get(1).split(" ", -1)) {
                if (usesFiles) {
                    for (String name : files) { // Windows cannot delete one that the last run left open
                        if (!new File(name).delete() && new File(name).exists()) Files.write(Paths.get(name), new byte[0]);
                    }
                    Files.write(Paths.get(files[0]), bytes(input));
                }
                ByteArrayOutputStream screen = new ByteArrayOutputStream();
                System.setIn(new BufferedInputStream(new ByteArrayInputStream(bytes(usesFiles ? "0a" : input))));
                System.setOut(new PrintStream(screen, true, "UTF-8"));
                if (loader.hasState()) loader = new Loader(args[0]);
                char sign = run(loader, args[1], new String(bytes(variant)));
                byte[] output = usesFiles ? new byte[0] : screen.toByteArray();
                if (usesFiles && new File(files[1]).exists()) output = Files.readAllBytes(Paths.get(files[1]));
                if (sign == '?' || output.length > MAX_OUTPUT) break;
                StringBuilder word = new StringBuilder().append(sign);
                for (byte b : output) word.append(Character.forDigit(b >> 4 & 15, 16)).append(Character.forDigit(b & 15, 16));
                results.write(word.append(' ').toString().getBytes());
            }
            results.write('\n');
        }
        Runtime.getRuntime().halt(0);
    }

    /** The program's classes. They are loaded anew only if they have static variables, which must start afresh. */
    static class Loader extends URLClassLoader {
        final List<Class<?>> loaded = new ArrayList<>();
        final boolean hasSwitches;

        Loader(String folder) throws IOException {
            super(new URL[] {new File(folder).toURI().toURL()}, ClassLoader.getSystemClassLoader().getParent());
            hasSwitches = new File(folder, "aulaswitch").exists();
        }

        @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            Class<?> found = super.findClass(name);
            if (!name.equals(SWITCH)) loaded.add(found);
            return found;
        }

        boolean hasState() {
            for (Class<?> each : new ArrayList<>(loaded))
                for (Field field : each.getDeclaredFields())
                    if (Modifier.isStatic(field.getModifiers())) return true;
            return false;
        }
    }

    static char run(Loader loader, String name, String switches) {
        try {
            if (loader.hasSwitches) loader.loadClass(SWITCH).getMethod("start", String.class).invoke(null, switches);
            Method main = loader.loadClass(name).getDeclaredMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
            return '+';
        } catch (InvocationTargetException stop) {
            String said = stop.getCause().getMessage();
            return "aula-exit".equals(said) ? '+' : "aula-fuel".equals(said) ? '?' : '!';
        } catch (ReflectiveOperationException | RuntimeException | LinkageError broken) {
            return '!';
        }
    }

    static byte[] bytes(String hex) {
        byte[] bytes = new byte[hex.length() / 2];
        for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) Integer.parseInt(hex.substring(2 * i, 2 * i + 2), 16);
        return bytes;
    }
}
