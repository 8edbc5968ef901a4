package logaudit.packaging;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Turns the lambdas in a folder of compiled classes into ordinary classes. Java would otherwise
 * link some 700 of them in every audit, which takes far longer than loading a class does.
 */
public final class Closures {
  private static final String MARK = "$$Closure";
  private static final String MAKER = "make$";

  /** Three describe a lambda, and two more that it is serializable and needs nothing else. */
  private static final int MAX_BOOTSTRAP_ARGUMENTS = 5;

  private final ClassNode closure = new ClassNode();
  private final InvokeDynamicInsnNode site;
  private final Type self;
  private final Type[] captured;

  private Closures(String name, ClassNode host, InvokeDynamicInsnNode site) {
    this.site = site;
    self = Type.getObjectType(name);
    captured = Type.getArgumentTypes(site.desc);
    String[] interfaces = {Type.getReturnType(site.desc).getInternalName()};
    closure.visit(
        host.version,
        ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC,
        name,
        null,
        "java/lang/Object",
        interfaces);
    if (site.bsm.getName().equals("altMetafactory")) {
      closure.interfaces = List.of(interfaces[0], "java/io/Serializable");
    }
    // A lambda's body is a private method, which only its nest may call.
    closure.visitNestHost(host.name);
    host.visitNestMember(name);
  }

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    Map<String, ClassNode> classes = read(folder);
    for (ClassNode old : classes.values()) {
      if (old.name.contains(MARK) && !isListed(old, classes.get(old.nestHostClass))) {
        Files.delete(folder.resolve(old.name + ".class"));
      }
    }
    Set<ClassNode> changed = new LinkedHashSet<>();
    for (ClassNode owner : classes.values()) {
      ClassNode host = owner.nestHostClass == null ? owner : classes.get(owner.nestHostClass);
      changed.addAll(replaceIn(owner, host));
    }
    for (ClassNode node : changed) {
      ClassWriter bytes = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      node.accept(bytes);
      Files.write(folder.resolve(node.name + ".class"), bytes.toByteArray());
    }
  }

  private static Map<String, ClassNode> read(Path folder) throws IOException {
    Map<String, ClassNode> classes = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        ClassNode node = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(node, 0);
        classes.put(node.name, node);
      }
    }
    return classes;
  }

  /** False for what an earlier build made for a class that has since been compiled again. */
  private static boolean isListed(ClassNode closure, ClassNode host) {
    return host != null && host.nestMembers != null && host.nestMembers.contains(closure.name);
  }

  /** Returns the classes that this made or changed. */
  private static List<ClassNode> replaceIn(ClassNode owner, ClassNode host) {
    List<ClassNode> made = new ArrayList<>();
    for (MethodNode method : owner.methods) {
      for (AbstractInsnNode step : method.instructions.toArray()) {
        if (step instanceof InvokeDynamicInsnNode site
            && site.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
            && site.bsmArgs.length <= MAX_BOOTSTRAP_ARGUMENTS
            && !method.name.equals("$deserializeLambda$")) {
          Closures lambda = new Closures(owner.name + MARK + made.size(), host, site);
          lambda.addCall();
          method.instructions.set(site, lambda.addMaker(lambda.addConstructor()));
          made.add(lambda.closure);
        }
      }
    }
    return made.isEmpty() ? made : Stream.concat(made.stream(), Stream.of(owner, host)).toList();
  }

  private GeneratorAdapter begin(int access, String name, String descriptor) {
    return new GeneratorAdapter(access, new Method(name, descriptor), null, null, closure);
  }

  private Method addConstructor() {
    Method constructor = new Method("<init>", Type.VOID_TYPE, captured);
    GeneratorAdapter code = begin(0, "<init>", constructor.getDescriptor());
    code.loadThis();
    code.invokeConstructor(Type.getType(Object.class), new Method("<init>", "()V"));
    for (int at = 0; at < captured.length; at++) {
      closure.visitField(ACC_FINAL, "value" + at, captured[at].getDescriptor(), null, null);
      code.loadThis();
      code.loadArg(at);
      code.putField(self, "value" + at, captured[at]);
    }
    code.returnValue();
    return constructor;
  }

  /** Returns the instruction that gives an instance. Without captured values there is only one. */
  private AbstractInsnNode addMaker(Method constructor) {
    boolean single = captured.length == 0;
    GeneratorAdapter code =
        single ? begin(ACC_STATIC, "<clinit>", "()V") : begin(ACC_STATIC, MAKER, site.desc);
    code.newInstance(self);
    code.dup();
    code.loadArgs();
    code.invokeConstructor(self, constructor);
    Type type = Type.getReturnType(site.desc);
    if (single) {
      closure.visitField(ACC_STATIC | ACC_FINAL, MAKER, type.getDescriptor(), null, null);
      code.putStatic(self, MAKER, type);
    }
    code.returnValue();
    return single
        ? new FieldInsnNode(GETSTATIC, closure.name, MAKER, type.getDescriptor())
        : new MethodInsnNode(INVOKESTATIC, closure.name, MAKER, site.desc);
  }

  /** The interface's method, with the conversions that LambdaMetafactory specifies. */
  private void addCall() {
    Type erased = (Type) site.bsmArgs[0];
    Handle body = (Handle) site.bsmArgs[1];
    Type exact = (Type) site.bsmArgs[2];
    Type bodysOwner = Type.getObjectType(body.getOwner());
    List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(body.getDesc())));
    GeneratorAdapter code = begin(ACC_PUBLIC, site.name, erased.getDescriptor());
    int call = body.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
    switch (body.getTag()) {
      case H_INVOKESTATIC -> call = INVOKESTATIC;
      case H_NEWINVOKESPECIAL -> {
        call = INVOKESPECIAL;
        code.newInstance(bodysOwner);
        code.dup();
      }
      default -> wanted.add(0, bodysOwner);
    }
    for (int at = 0; at < captured.length; at++) {
      code.loadThis();
      code.getField(self, "value" + at, captured[at]);
    }
    for (int at = 0; at < erased.getArgumentTypes().length; at++) {
      code.loadArg(at);
      convert(code, erased.getArgumentTypes()[at], exact.getArgumentTypes()[at]);
      convert(code, exact.getArgumentTypes()[at], wanted.get(captured.length + at));
    }
    code.visitMethodInsn(call, body.getOwner(), body.getName(), body.getDesc(), body.isInterface());
    if (erased.getReturnType().getSort() != Type.VOID) {
      Type result = call == INVOKESPECIAL ? bodysOwner : Type.getReturnType(body.getDesc());
      convert(code, result, erased.getReturnType());
    }
    code.returnValue();
  }

  private static void convert(GeneratorAdapter code, Type from, Type to) {
    boolean toPrimitive = to.getSort() < Type.ARRAY;
    if (from.getSort() < Type.ARRAY) {
      if (toPrimitive) {
        code.cast(from, to);
      } else {
        code.valueOf(from);
      }
    } else if (toPrimitive) {
      // A Character is no Number, and yet it may be widened to one.
      Type boxed = from.equals(Type.getType(Character.class)) ? Type.CHAR_TYPE : to;
      code.unbox(boxed);
      code.cast(boxed, to);
    } else if (!from.equals(to)) {
      code.checkCast(to);
    }
  }
}
