#pragma once

#include <algorithm>
#include <array>
#include <string>

namespace gnomon::test {

// Builds an FBX file in its text form. Each Add returns the new object's number; 0 is the root.
class Fbx {
public:
    // A line for `properties`, such as Vector("Lcl Scaling", "2,1,1").
    static std::string Vector(const std::string& name, const std::string& numbers)
    {
        return "P: \"" + name + R"(", "Vector3D", "Vector", "A",)" + numbers + "\n";
    }

    int AddNode(const std::string& name, int parent, const std::string& properties = "", int inheritType = 1)
    {
        const int node = Add("Model", name, "Mesh",
                             "Properties70: {\n" + properties + R"(P: "InheritType", "enum", "", "",)" +
                                 std::to_string(inheritType) + "\n}\n");
        Connect(node, parent);
        return node;
    }

    // (0,0,0) (2,0,0) (0,1,0).
    int AddTriangle(int node)
    {
        const int geometry =
            Add("Geometry", "", "Mesh", List("Vertices", "0,0,0,2,0,0,0,1,0") + List("PolygonVertexIndex", "0,1,-3"));
        Connect(geometry, node);
        return geometry;
    }

    // `kind` is "Light" or "Camera".
    void AddAttribute(int node, const std::string& kind, const std::string& properties)
    {
        Connect(Add("NodeAttribute", "", kind, "Properties70: {\n" + properties + "}\n"), node);
    }

    static std::string Number(const std::string& name, const std::string& number)
    {
        return "P: \"" + name + R"(", "Number", "", "A",)" + number + "\n";
    }

    // All three vertices follow the joint, which was at the origin when they were bound.
    void AddSkin(int geometry, int joint)
    {
        const std::string identity = "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1";
        const int skin = Add("Deformer", "", "Skin", "");
        const int cluster = Add("Deformer", "", "Cluster",
                                List("Indexes", "0,1,2") + List("Weights", "1,1,1") + List("Transform", identity) +
                                    List("TransformLink", identity));
        Connect(skin, geometry);
        Connect(cluster, skin);
        Connect(joint, cluster);
    }

    // It moves the third vertex by 1 along Z.
    int AddShapeKey(int geometry, const std::string& fullWeights)
    {
        const int shapes = Add("Deformer", "", "BlendShape", "");
        const int channel = Add("Deformer", "key", "BlendShapeChannel", List("FullWeights", fullWeights));
        Connect(Add("Geometry", "key", "Shape",
                    List("Indexes", "2") + List("Vertices", "0,0,1") + List("Normals", "0,0,0")),
                channel);
        Connect(channel, shapes);
        Connect(shapes, geometry);
        return channel;
    }

    // Two keys of the clip "rise", at 0 and 2 seconds. A second is 46,186,158,000 of FBX's units of time.
    void AddKeys(int target, const std::string& property, const std::string& part, std::array<int, 2> values,
                 bool isCubic = false)
    {
        if (m_layer == 0) {
            m_layer = Add("AnimationLayer", "", "", "");
            Connect(m_layer, Add("AnimationStack", "rise", "",
                                 "Properties70: {\nP: \"LocalStop\", \"KTime\", \"Time\", \"\",92372316000\n}\n"));
        }
        const int curves = Add("AnimationCurveNode", "", "", "");
        const int curve = Add("AnimationCurve", "", "",
                              List("KeyTime", "0,92372316000") + List("KeyAttrFlags", isCubic ? "1032" : "260") +
                                  List("KeyAttrDataFloat", "0,0,218434821,0") + List("KeyAttrRefCount", "2") +
                                  List("KeyValueFloat", std::to_string(values[0]) + "," + std::to_string(values[1])));
        Connect(curves, m_layer);
        Connect(curves, target, property);
        Connect(curve, curves, "d|" + part);
    }

    std::string Text(const std::string& program = "") const
    {
        return "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\nSceneInfo: {\nProperties70: {\n"
               R"(P: "LastSaved|ApplicationName", "KString", "", "", ")" +
               program +
               "\"\n}\n}\n}\nGlobalSettings: {\n"
               "Properties70: {\nP: \"TimeMode\", \"enum\", \"\", \"\",11\n}\n}\nObjects: {\n" +
               m_objects + "}\nConnections: {\n" + m_connections + "}\n";
    }

private:
    static std::string List(const std::string& name, const std::string& numbers)
    {
        return name + ": *" + std::to_string(std::ranges::count(numbers, ',') + 1) + " {\na: " + numbers + "\n}\n";
    }

    int Add(const std::string& kind, const std::string& name, const std::string& type, const std::string& body)
    {
        const std::string space = kind == "AnimationStack" ? "AnimStack" : kind;
        m_objects += kind + ": " + std::to_string(++m_count) + ", \"" + space + "::" + name + "\", \"" + type +
                     "\" {\n" + body + "}\n";
        return m_count;
    }

    void Connect(int from, int to, const std::string& property = "")
    {
        m_connections += std::string(property.empty() ? "C: \"OO\"," : "C: \"OP\",") + std::to_string(from) + "," +
                         std::to_string(to) + (property.empty() ? "" : ", \"" + property + "\"") + "\n";
    }

    std::string m_objects;
    std::string m_connections;
    int m_count = 0;
    int m_layer = 0;
};

} // namespace gnomon::test
