// Two instances share one klass: each has its own mark word and fields, and the same klass pointer.
// The vtable and the statics exist once, and hang off that klass.
//
// ./mortise inspect --at=SharedKlass:36 examples/SharedKlass.java <<END
// object first
// object second
// class Circle
// vtable Circle
// END
public class SharedKlass {
  abstract static class Shape {
    boolean filled;

    abstract double area();
  }

  static class Circle extends Shape {
    static int made;
    final double radius;

    Circle(double radius) {
      this.radius = radius;
      made++;
    }

    @Override
    double area() {
      return Math.PI * radius * radius;
    }
  }

  public static void main(String[] arguments) {
    Shape first = new Circle(1);
    Shape second = new Circle(2);
    second.filled = true;
    System.out.println(first.area() < second.area());
  }
}
