// deps: org.apache.groovy:groovy:4.0.28
// Checks Groovy: its compiler, invokedynamic dispatch, closures, traits and metaclasses.
public class GroovyScript {
    public static void main(String[] args) {
        System.out.println(new groovy.lang.GroovyShell().evaluate("""
            trait Greets { String greet() { "hello $name" } }
            @groovy.transform.Canonical class Person implements Greets { String name; int age }
            class Anything { def methodMissing(String name, args) { "$name(${args.join(',')})" } }
            String.metaClass.shout = { -> delegate.toUpperCase() + '!' }
            def people = (1..20).collect { new Person("p$it", it * 7 % 30) }
            def fib; fib = { n -> n < 2 ? n as BigInteger : fib(n - 1) + fib(n - 2) }.memoize()
            def failure = ''
            try { people[0].fly() } catch (MissingMethodException e) { failure = e.method }
            [people.groupBy { it.age % 3 }.collectEntries { k, v -> [k, v*.age.sum()] }.sort(), people.max { it.age }, people[0].greet().shout(),
             new Anything().whatever(1, 2), fib(60), failure, ('a1b22' =~ /\\d+/).collect()]
            """));
    }
}
