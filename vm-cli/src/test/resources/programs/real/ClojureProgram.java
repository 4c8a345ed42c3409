// deps: org.clojure:clojure:1.12.0 org.clojure:spec.alpha:0.5.238 org.clojure:core.specs.alpha:0.4.74
// Checks Clojure: its compiler, protocols, proxies, agents, transactions and locking.
public class ClojureProgram {
    public static void main(String[] args) {
        System.out.println(clojure.java.api.Clojure.var("clojure.core", "load-string").invoke("""
            (defprotocol Area (area [s])) (defrecord Sq [n] Area (area [_] (* n n)))
            (def a (ref 100)) (def b (ref 0)) (def lock (Object.)) (def n (long-array 1)) (def ag (agent 0))
            (dorun (pmap (fn [_] (dosync (alter a dec) (alter b inc)) (locking lock (aset n 0 (inc (aget n 0)))) (send ag inc)) (range 100)))
            (await ag) (shutdown-agents)
            (pr-str [@a @b (aget n 0) (reduce + (map (comp area ->Sq) (range 50))) (str (proxy [Object] [] (toString [] "proxied")))
                     (try (/ 1 0) (catch ArithmeticException e (.getMessage e))) (apply *' (range 1 25))])
            """));
    }
}
