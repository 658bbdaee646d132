// Is built with an edited Java program: see switches.py.
package aulaswitch;

public class Switch {
    static int fuel = 20000; // turns of all its loops, after which it is taken to be endless
    public static final java.util.BitSet ON = new java.util.BitSet();
    static {
        for (String k : System.getProperty("aula.on").split(" "))
            if (!k.isEmpty()) ON.set(Integer.parseInt(k));
    }
    public static boolean fuel() { if (--fuel < 0) throw new Error("aula-fuel"); return false; }
    public static void exit(int status) { throw new Error("aula-exit"); }
}
