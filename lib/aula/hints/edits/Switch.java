// Is built with an edited Java program: see switches.py.
package aulaswitch;

public class Switch {
    static int fuel; // turns of all its loops, after which it is taken to be endless
    public static final java.util.BitSet ON = new java.util.BitSet();

    /** AulaBatch calls this before each run. */
    public static void start(String numbers) {
        fuel = 20000;
        ON.clear();
        for (String k : numbers.split(" "))
            if (!k.isEmpty()) ON.set(Integer.parseInt(k));
    }
    public static boolean fuel() { if (--fuel < 0) throw new Error("aula-fuel"); return false; }
    public static void exit(int status) { throw new Error("aula-exit"); }
}
