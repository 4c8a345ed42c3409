// An object is born in eden. Each young collection that it survives copies it to a survivor space
// and adds one to the age in its mark word. A full collection moves it to the old space.
//
// ./mortise inspect --at=Ageing:21 --at=Ageing:22 examples/Ageing.java <<END
// object survivor
// gc
// object survivor
// gc
// mark survivor
// continue
// object survivor
// END
public class Ageing {
  static class Survivor {
    int born = 1995;
  }

  public static void main(String[] arguments) {
    System.gc(); // so that eden starts empty
    Survivor survivor = new Survivor();
    System.gc();
    System.out.println(survivor.born);
  }
}
